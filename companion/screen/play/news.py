"""What has just happened: its lines, and the short animation that goes with them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate, takewhile
from math import inf

from companion.game.views import Line, News, Tone
from companion.screen.kit import theme
from companion.screen.kit.box import Box
from companion.screen.kit.canvas import Canvas, Scroll
from companion.screen.kit.controls import Column, scrolling
from companion.screen.ship.scene import Travel

TONES = {Tone.PASSED: theme.GOOD, Tone.FAILED: theme.BAD}
DICE_TIME, MOTION_TIME, LONGEST = 0.35, 0.45, 1.4
INDENT, PAD, CHEVRON = 35, 8, 18
SUMS = Line("In detail", tone=Tone.HEADING)
HEADLINE = theme.Style(18, True)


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


class NewsPanel:
    """Short news is a strip. Longer news is a card, which blocks no answer and folds at a tap."""

    def __init__(self) -> None:
        self.animation = Animation()
        self.folded = False
        self._scroll = Scroll()

    def tell(self, news: News, now: float, animate: bool) -> None:
        self.animation.begin(news, now if animate else -inf)
        self.folded, self._scroll = False, Scroll()

    def height(self, ui: Canvas, width: float, card: bool = False, sums: bool = True) -> float:
        room, lines = width - 2 * PAD - CHEVRON * card, self.animation.news.lines
        height = sum(_height(ui, line, room) for line in (lines if sums else _without_sums(lines)))
        return max(height + 12, theme.TOUCH) if card else height + 5

    def draw_card(self, ui: Canvas, box: Box) -> None:
        ui.cover(box)
        ui.panel(box, theme.EDGE, stroke=1)
        ui.target("Fold the news", box, partial(setattr, self, "folded", True))
        ui.icon("close", (box.right - 13, box.y + 15), theme.MUTED, 15)
        room = box.inset(PAD, 6)._replace(w=box.w - 2 * PAD - CHEVRON)
        lines, rolling = self.animation.news.lines, self.animation.rolling(ui.now)
        if self.height(ui, box.w, card=True) > box.h + 0.1:
            # Every headline first; the sums are a scroll away.
            brief = _without_sums(lines)
            rest = [Line(line.text, working=line.working) for line in lines if line not in brief]
            lines = (*brief, SUMS, *rest) if rest else brief
        with scrolling(ui, room, self._scroll) as column:
            draw_lines(column, lines, rolling)
            column.take(0)

    def draw_last(self, ui: Canvas, box: Box) -> bool:
        """As many of the last lines as fit. False if none does."""
        whole, width = self.animation.news.lines, box.w - 2 * PAD
        lines = whole if self.height(ui, box.w) <= box.h + 0.1 else _without_sums(whole)
        heights = accumulate(_height(ui, line, width) for line in reversed(lines))
        fitting = list(takewhile(lambda height: height + 5 <= box.h + 0.1, heights))
        if not fitting:
            return False
        ui.panel(box)
        column = Column(ui, box.at_most(width, fitting[-1] - 1))
        draw_lines(column, lines[-len(fitting) :], self.animation.rolling(ui.now))
        if lines[-len(fitting) :] != whole:
            ui.icon("up", (box.right - 10, box.y + 8), theme.MUTED, 13)
            reach = Box(box.x, box.y, box.w - 60, max(box.h, theme.TOUCH))
            ui.target("All the news", reach, partial(setattr, self, "folded", False))
        return True


def _without_sums(lines: Sequence[Line]) -> tuple[Line, ...]:
    results = any(line.headline for line in lines)
    kept = (line for line in lines if not (results and line.tone is Tone.MINOR))
    return tuple(replace(line, working="") for line in kept)


def _style(line: Line) -> theme.Style:
    if line.tone is Tone.HEADING:
        return theme.STRONG.tinted(theme.ACCENT)
    if line.headline:
        return HEADLINE if line.tone is Tone.PASSED else theme.LABEL
    # What came of the rolls stands out from their sums.
    return theme.STRONG if line.total is None else theme.SMALL.tinted(theme.SOFT)


def _height(ui: Canvas, line: Line, width: float) -> float:
    sums = ui.height(line.working, width - INDENT, theme.NOTE)
    return ui.height(line.text, width - INDENT, _style(line)) + sums + (3 if sums else 1)


def draw_lines(column: Column, lines: Sequence[Line], rolling: bool = False) -> None:
    ui = column.ui
    for n, line in enumerate(lines):
        box = column.take(_height(ui, line, column.w), 0)
        if not box.meets(ui.clip):
            continue
        die, words = box.cut_left(INDENT - 7, 7)
        die, colour = (
            die._replace(y=die.y + (_style(line).leading - 18) // 2, h=18),
            TONES.get(line.tone, theme.MUTED),
        )
        if rolling:
            if line.total is not None:
                _draw_tumbling(ui, die, int(ui.now * 18) * 5 + n)
            continue
        if line.total is not None:
            ui.panel(die, colour, 5)
            ui.text(str(line.total), die, theme.STRONG.tinted(theme.NIGHT), "centre")
        elif line.tone is not Tone.HEADING:
            ui.dot(die.centre, 6, colour)
        used = ui.paragraph(line.text, words, _style(line))
        ui.paragraph(line.working, words.cut_top(used, 0)[1], theme.NOTE)


def _draw_tumbling(ui: Canvas, box: Box, moment: int) -> None:
    face, (x, y) = moment % 6 + 1, box.centre
    ui.panel(Box.around((x, y), 18), theme.INK, 4)
    pairs = ((-1, -1), (1, -1), (1, 0))[: face // 2]
    for dx, dy in [*pairs, *((-a, -b) for a, b in pairs), *[(0, 0)] * (face % 2)]:
        ui.dot((x + dx * 4.5, y + dy * 4.5), 3.5, theme.NIGHT)
