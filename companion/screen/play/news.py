"""What has just happened: its lines, and the short animation that goes with them."""

from collections.abc import Sequence
from math import inf

from companion.game.views import Line, News, Tone
from companion.screen.kit import theme
from companion.screen.kit.box import Box
from companion.screen.kit.canvas import Canvas
from companion.screen.kit.controls import Column
from companion.screen.ship.scene import Travel

TONES = {Tone.PASSED: theme.GOOD, Tone.FAILED: theme.BAD}
DICE_TIME, MOTION_TIME, LONGEST = 0.35, 0.45, 1.4
INDENT = 36


class Animation:
    """The dice tumble, and then each figure moves in turn."""

    def __init__(self) -> None:
        self.news = News()
        self._began = -inf

    def begin(self, news: News, now: float) -> None:
        self.news, self._began = news, now

    def skip(self) -> None:
        self._began = -inf

    def rolling(self, now: float) -> bool:
        return now - self._began < self._dice_time()

    def travels(self, now: float) -> tuple[Travel, ...]:
        motions = self.news.motions
        each = min(MOTION_TIME, LONGEST / max(len(motions), 1))
        gone = (now - self._began - self._dice_time()) / each
        shares = (min(max(gone - n, 0), 1) for n in range(len(motions)))
        return tuple(Travel(m, s * s * (3 - 2 * s)) for m, s in zip(motions, shares, strict=True))

    def running(self, now: float) -> bool:
        return self.rolling(now) or any(travel.share < 1 for travel in self.travels(now))

    def _dice_time(self) -> float:
        return DICE_TIME * any(line.total is not None for line in self.news.lines)


def _style(line: Line) -> theme.Style:
    return theme.STRONG.tinted(theme.ACCENT) if line.tone is Tone.HEADING else theme.SMALL


def line_height(ui: Canvas, line: Line, width: float) -> float:
    return ui.height(line.text, width - INDENT, _style(line)) + 2


def last_that_fit(ui: Canvas, lines: Sequence[Line], box: Box) -> Sequence[Line]:
    room = box.h + 2
    for count, line in enumerate(reversed(lines)):
        room -= line_height(ui, line, box.w)
        if room < 0:
            return lines[len(lines) - count :]
    return lines


def draw_lines(column: Column, lines: Sequence[Line], rolling: bool = False) -> None:
    ui = column.ui
    for n, line in enumerate(lines):
        box = column.take(line_height(ui, line, column.w), 0)
        if not box.meets(ui.clip):
            continue
        die, words = box.cut_left(INDENT - 8, 8)
        die, colour = die._replace(h=18), TONES.get(line.tone, theme.MUTED)
        if rolling:
            if line.total is not None:
                _draw_tumbling(ui, die, int(ui.now * 18) * 5 + n)
            continue
        if line.total is not None:
            ui.panel(die, colour, 5)
            ui.text(str(line.total), die, theme.STRONG.tinted(theme.NIGHT), "centre")
        elif line.tone is not Tone.HEADING:
            ui.dot(die.centre, 6, colour)
        ui.paragraph(line.text, words, _style(line))


def _draw_tumbling(ui: Canvas, box: Box, moment: int) -> None:
    face, (x, y) = moment % 6 + 1, box.centre
    ui.panel(Box.around((x, y), 18), theme.INK, 4)
    pairs = ((-1, -1), (1, -1), (1, 0))[: face // 2]
    for dx, dy in [*pairs, *((-a, -b) for a, b in pairs), *[(0, 0)] * (face % 2)]:
        ui.dot((x + dx * 4.5, y + dy * 4.5), 3.5, theme.NIGHT)
