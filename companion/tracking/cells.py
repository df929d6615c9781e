"""The little that tracking reads from a cell's name."""

import re
from typing import NamedTuple

NAME = re.compile(r"([A-Za-z]{1,2})0*([1-9][0-9]{0,3})([A-Za-z])")


class Cell(NamedTuple):
    """Sorts as people count: by face, column and row."""

    face: str
    column: int
    row: int

    def __str__(self) -> str:
        return f"{self.face}{self.column}{chr(ord('a') + self.row)}"


def parse_cell(text: str) -> Cell | None:
    if match := NAME.fullmatch(text.strip()):
        return Cell(match[1].upper(), int(match[2]), ord(match[3].lower()) - ord("a"))
    return None


def cell_order(name: str) -> Cell:
    return parse_cell(name) or Cell(name, 0, 0)


def may_adjoin(one: str, other: str) -> bool:
    """Faces may be hinged along either edge, so across faces only the column tells."""
    a, b = cell_order(one), cell_order(other)
    return abs(a.column - b.column) <= 1 and (a.face != b.face or abs(a.row - b.row) <= 1)
