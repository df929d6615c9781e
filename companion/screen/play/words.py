"""Under the map: the news, and the prompt in words."""

from functools import partial

from companion.game.views import Bands, View
from companion.screen.kit import theme
from companion.screen.kit.box import Box
from companion.screen.kit.canvas import Action, Canvas, Scroll
from companion.screen.kit.controls import Column, scrolling
from companion.screen.kit.theme import GAP, TOUCH, Style
from companion.screen.play.news import Animation, draw_lines, last_that_fit, line_height
from companion.screen.ship.colours import band_colour

PAD = 7
HEADLINE = Style(20, True)


class Words:
    """Long news is a card over the map. It blocks no answer, and a tap folds it away."""

    def __init__(self) -> None:
        self.card_open = True
        self._scroll = Scroll()

    def fresh_news(self) -> None:
        self.card_open, self._scroll = True, Scroll()

    def prompt_height(self, ui: Canvas, width: float, view: View) -> float:
        if not _paragraphs(view):
            return 0
        height = _height(ui, _paragraphs(view), _text_width(width))
        return max(height + _legend(ui, view.bands, width - 28)[1] + 2 * PAD, TOUCH + 8)

    def draw(
        self,
        ui: Canvas,
        box: Box,
        ceiling: float,
        view: View,
        animation: Animation,
        explain: Action | None,
    ) -> None:
        """A card may rise from the box as far as `ceiling`."""
        lines, needed = view.news.lines, self.prompt_height(ui, box.w, view)
        prompt, news = box.cut_bottom(needed, 4 * bool(needed))
        fitting = last_that_fit(ui, lines, news.inset(10, 5))
        if not fitting:
            prompt = box
        if needed:
            _draw_prompt(ui, prompt, view, explain)
        rolling = animation.rolling(ui.now)
        if len(fitting) < len(lines) and self.card_open and not animation.running(ui.now):
            self._draw_card(ui, news if fitting else box._replace(h=-4), ceiling, view)
        elif fitting:
            ui.panel(news)
            height = sum(line_height(ui, line, news.w - 20) for line in fitting) - 2
            draw_lines(Column(ui, news.at_most(news.w - 20, height)), fitting, rolling)
            if len(fitting) < len(lines):
                ui.icon("up", (news.right - 10, news.y + 8), theme.MUTED, 13)
                ui.target(
                    "All the news",
                    news._replace(h=max(news.h, TOUCH), w=news.w - 60),
                    self.fresh_news,
                )

    def _draw_card(self, ui: Canvas, foot: Box, ceiling: float, view: View) -> None:
        wanted = sum(line_height(ui, line, foot.w - 20) for line in view.news.lines) + 36
        top = max(foot.bottom - wanted, ceiling)
        card = Box(foot.x, top, foot.w, foot.bottom - top)
        ui.cover(card)
        ui.panel(card, theme.EDGE, stroke=1)
        ui.target("Fold the news", card, partial(setattr, self, "card_open", False))
        hint, rest = card.inset(10, 6).cut_top(20, 2)
        ui.text("Tap to fold away", hint.cut_right(18)[1], theme.NOTE, "right")
        ui.icon("down", hint.cut_right(18)[0].centre, theme.MUTED, 16)
        with scrolling(ui, rest, self._scroll) as column:
            draw_lines(column, view.news.lines)


def _text_width(width: float) -> float:
    return width - 18 - TOUCH - GAP - 4


def _paragraphs(view: View, larger: float = 1) -> list[tuple[str, Style]]:
    warn, found = theme.SMALL.tinted(theme.WARN), []
    if prompt := view.prompt:
        detail = theme.SMALL.tinted(theme.mix(theme.MUTED, theme.INK, 0.4))
        found = [(prompt.title, HEADLINE), (prompt.detail, detail), (prompt.warning, warn)]
    elif view.ending:
        found = [(view.ending.headline, HEADLINE), (view.ending.reason, theme.SMALL)]
    found.append((view.notice, warn))
    return [
        (words, style._replace(size=round(style.size * larger))) for words, style in found if words
    ]


def _height(ui: Canvas, paragraphs: list[tuple[str, Style]], width: float) -> float:
    return sum(ui.height(words, width, style) for words, style in paragraphs)


def _legend(ui: Canvas, bands: Bands | None, width: float) -> tuple[list[Box], float]:
    """Where each entry goes, and the height of them all."""
    boxes, x, y = [], 0.0, 2.0
    for _, words in bands.legend if bands else ():
        w = min(ui.width(words, theme.SMALL) + 17, width)
        if x + w > width:
            x, y = 0, y + 19
        boxes.append(Box(x, y, w, 19))
        x += w + 10
    return boxes, y + 19 if boxes else 0


def _draw_prompt(ui: Canvas, box: Box, view: View, explain: Action | None) -> None:
    ui.panel(box)
    side = view.prompt.side if view.prompt else view.ending.winner if view.ending else None
    ui.panel(Box(box.x + 6, box.y + 8, 4, box.h - 16), theme.tint(side), 2)
    keys, legend_height = _legend(ui, view.bands, box.w - 28)
    room = Box(box.x + 18, box.y + PAD, _text_width(box.w), box.h - 2 * PAD - legend_height)
    paragraphs = _paragraphs(view, larger=1.15)
    if _height(ui, paragraphs, room.w) > room.h:
        paragraphs = _paragraphs(view)
    rest = room.at_most(room.w, _height(ui, paragraphs, room.w))
    for words, style in paragraphs:
        if rest.h >= style.leading - 1:
            rest = rest.cut_top(ui.paragraph(words, rest, style), 0)[1]
    if bands := view.bands:
        for key, (band, words) in zip(keys, bands.legend, strict=True):
            swatch, label = key._replace(x=room.x + key.x, y=room.bottom + key.y).cut_left(12, 5)
            ui.panel(Box.around(swatch.centre, 12), band_colour(bands, band), 3)
            ui.text(words, label, theme.SMALL)
    if explain:
        y = max(room.centre[1], box.y + TOUCH / 2 + 4)
        at = Box.around((box.right - TOUCH / 2 - 4, y), TOUCH)
        ui.dot(at.centre, 30, theme.EDGE if at == ui.pressed else theme.RAISED)
        ui.icon("help", at.centre, theme.INK, 18)
        ui.target("Explain", at, explain)
