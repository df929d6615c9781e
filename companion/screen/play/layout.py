"""The parts of the play screen. The map keeps its place and size from one prompt to the next."""

from typing import NamedTuple

from companion.screen.kit.box import Box
from companion.screen.kit.theme import TOUCH

EDGE = 8
WORDS = 121


class Layout(NamedTuple):
    status: Box
    tools: Box
    board: Box  # the map, and under it the words
    side: Box  # the order, and under it the answers

    @property
    def words_height(self) -> float:
        return min(max(WORDS, self.board.h * 0.25), 170)


def lay_out(box: Box) -> Layout:
    box = box.inset(EDGE, 6)
    if box.w < 700:
        tools, rest = box.cut_top(TOUCH, 2)
        status, rest = rest.cut_top(30, 0)
        return Layout(status, tools, *rest.cut_top(rest.h * 0.6))
    right, left = box.cut_right(min(max(box.w * 0.37, 312), 380), EDGE)
    status, board = left.cut_top(26, 0)
    tools, side = right.cut_top(TOUCH)
    return Layout(status, tools, board, side)
