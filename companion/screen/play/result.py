"""The end of a game: who won, why, and who is left."""

from collections.abc import Sequence
from functools import partial

from companion.game.game import Game
from companion.screen.app import App
from companion.screen.kit import theme
from companion.screen.kit.controls import ENTER, Column, Control
from companion.screen.pages import Page
from companion.screen.play.order import condition
from companion.screen.play.replay import export
from companion.screen.play.sheets import Log
from companion.screen.ship.tokens import draw_token


class Result(Page):
    def __init__(self, app: App, game: Game) -> None:
        super().__init__(app)
        self._game, self._view = game, game.view
        self.title = game.view.title

    def body(self, column: Column) -> None:
        ui, view = column.ui, self._view
        assert view.ending
        colour, width = theme.tint(view.ending.winner), column.w - 48
        lines = (
            (view.ending.headline, theme.HERO.tinted(colour)),
            (view.ending.reason, theme.BODY),
        )
        banner = column.take(sum(ui.height(words, width, style) for words, style in lines) + 36, 10)
        ui.panel(banner, theme.mix(theme.PANEL, colour, 0.1))
        rest = banner.inset(24, 16)
        for words, style in lines:
            rest = rest.cut_top(ui.paragraph(words, rest, style, "centre"), 0)[1]
        squads = [[f for f in view.figures if f.side == side] for side in range(len(view.sides))]
        boxes = column.take(max(map(len, squads)) * 30 + 52).columns(len(squads), 10)
        for side, (squad, box) in enumerate(zip(squads, boxes, strict=True)):
            ui.panel(box)
            rows = Column(ui, box.inset(14, 8))
            count, name = rows.take(30, 2).cut_right(90)
            ui.text(view.sides[side], name, theme.LABEL.tinted(theme.tint(side)))
            ui.text(
                f"{sum(not f.out for f in squad)} of {len(squad)} left", count, theme.NOTE, "right"
            )
            for figure in squad:
                token, rest = rows.take(30, 0).cut_left(24, 8)
                draw_token(ui, figure, token.centre, 22)
                word, style = condition(figure)
                state, name = rest.cut_right(min(ui.width(word, style), rest.w * 0.6))
                ui.text(figure.name, name, theme.NOTE if figure.out else theme.STRONG)
                ui.text(word, state, style, "right")

    def foot(self) -> Sequence[Control]:
        app, path = self.app, self._game.match.journal.path
        return [
            Control("Log", lambda: app.open(Log(app, self._game.log()))),
            Control("Export a report", partial(export, app, path) if path else None),
            Control("Done", app.back_to_first, fill=theme.ACCENT, keys=ENTER),
        ]
