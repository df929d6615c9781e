"""The list of saved squads."""

from collections.abc import Sequence
from functools import partial

from companion.files.muster import Game
from companion.files.places import shown
from companion.files.squad_draft import new_squad
from companion.files.squads import Saved, Squad, list_squads
from companion.screen.app import App
from companion.screen.kit import theme
from companion.screen.kit.controls import Column, Control
from companion.screen.pages import Page, Sheet, closing, tell
from companion.screen.squads.importing import Import
from companion.screen.squads.squad import SquadPage
from companion.screen.squads.words import about_squad

GAMES = {Game.HASTE: "Pool dice, such as 4D+1", Game.SKIRMISH: "Step dice, and points"}


class Squads(Page):
    title = "Squads"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.reappear()

    def reappear(self) -> None:
        self._saved = list_squads()

    def body(self, column: Column) -> None:
        if not self._saved:
            column.text("You have no squads yet. Build one, or import the figures that you have.")
        column.buttons([self._control(saved) for saved in self._saved], 1 + (column.w > 600))
        column.text(
            "Any squad can be fielded in any scenario: choose it as you begin a game.", theme.NOTE
        )

    def foot(self) -> Sequence[Control]:
        return [
            Control("Import", lambda: self.app.open(Import(self.app))),
            Control("Build a squad", self._offer_games, fill=theme.ACCENT),
        ]

    def _control(self, saved: Saved) -> Control:
        if squad := saved.squad:
            return Control(squad.name, partial(self._edit, squad), about_squad(squad), align="left")
        name, where = shown(saved.name), f"Mend or remove {shown(saved.path)}."
        faults = partial(tell, self.app, name, *saved.faults, where)
        return Control(name, faults, "Its file has faults", greyed=True, align="left")

    def _edit(self, squad: Squad) -> None:
        self.app.open(SquadPage(self.app, squad))

    def _build(self, game: Game) -> None:
        self._edit(new_squad(game))

    def _offer_games(self) -> None:
        controls = [
            Control(game.capitalize(), closing(self.app, partial(self._build, game)), dice)
            for game, dice in GAMES.items()
        ]
        self.app.open(
            Sheet(self.app, "For which game?", lambda column: column.buttons(controls, 2))
        )
