"""One figure's view of the table: what the others are worth, and what any spot would be."""

from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from companion.bots.weighing import harm
from companion.bots.weighing.harm import Harm
from companion.bots.weighing.mission import Mission
from companion.bots.weighing.style import Style
from companion.rules.play import GameState
from companion.rules.space import measure
from companion.rules.space.ship import Cover, Spot
from companion.rules.table import sight
from companion.rules.table.figure import Status
from companion.rules.table.state import Ruling


class Worth(NamedTuple):
    life: float
    turn: float

    def of(self, done: Harm) -> float:
        return self.life * done.loss + self.turn * done.stop


class View(NamedTuple):
    """From one spot."""

    value: float
    shot: float  # the worth of the best one
    target: str
    seen_by: int  # enemies who could hurt it
    covered: bool  # against any of them


class Outlook:
    def __init__(self, state: GameState, who: str, style: Style) -> None:
        self.state, self.who, self.style = state, who, style
        self.here = state.figures[who].place
        self.enemies = state.enemies(who)
        self.mission = Mission(state, who, style)
        self.own = self._worth(who, self.mission)
        self._crowd = state.crowd & ~state.ship.grid.bits([self.here.cube])
        self._worths: dict[str, Worth] = {}
        self._harms: dict[tuple[str, str, int, Cover], Harm] = {}
        self._views: dict[tuple[Spot, bool], View] = {}

    def _worth(self, who: str, mission: Mission) -> Worth:
        prize = mission.prize(mission.goal.far(self.state.figures[who].cube))
        return Worth(1 + 0.5 * prize, self.style.turn + prize)

    def worth(self, enemy: str) -> Worth:
        """More, the nearer it is to winning the game."""
        if not self.style.thinks_ahead:
            return Worth(1, self.style.turn)
        if enemy not in self._worths:
            self._worths[enemy] = self._worth(enemy, Mission(self.state, enemy, self.style))
        return self._worths[enemy]

    @property
    def tumble(self) -> float:
        """What losing control would cost it."""
        return self.style.tumble * self.own.turn

    @cached_property
    def attention(self) -> dict[str, float]:
        """The share of each enemy's fire that it would draw, with its friends in view as well."""
        figures, clear = self.state.figures, self.state.ship.grid.clear
        friends = [
            figures[n].cube for n in self.state.able(figures[self.who].side) if n != self.who
        ]
        return {
            enemy: 1 / (1 + sum(clear(figures[enemy].cube, cube, self._crowd) for cube in friends))
            for enemy in self.enemies
        }

    def _harm(self, who: str, target: str, spot: Spot, span: int, cover: Cover) -> Harm:
        """Of a shot either way between an enemy and this figure, were it on that spot."""
        band = harm.range_band(self.state, who, span)
        if band is None:
            return Harm()
        key = (who, target, band, cover)
        if key not in self._harms:
            there = self.state.update(self.who, spot=spot, status=Status.GRAPPLED)
            there = replace(there, rulings=(Ruling(who, target, True, cover),))
            self._harms[key] = harm.of_a_shot(there, who, target)
        return self._harms[key]

    def shot_at(self, enemy: str) -> Harm:
        """From where it is, with the players' rulings on line and cover."""
        state, who = self.state, self.who
        if not sight.sees(state, who, enemy):
            return Harm()
        span, cover = sight.span(state, who, enemy), sight.cover(state, who, enemy)
        return self._harm(who, enemy, self.here, span, cover)

    def view(self, spot: Spot, in_flight: bool = False) -> View:
        if (spot, in_flight) not in self._views:
            self._views[spot, in_flight] = self._view(spot, in_flight)
        return self._views[spot, in_flight]

    def _view(self, spot: Spot, in_flight: bool) -> View:
        ship, style, cube = self.state.ship, self.style, spot.cube
        far = self.mission.goal.far(cube)
        prize = self.mission.prize(far)
        own = Worth(1 + prize, style.turn + 0.5 * prize)
        best, target, danger, seen_by, covered = 0.0, "", 0.0, 0, False
        for name in self.enemies:
            enemy = self.state.figures[name]
            if not ship.grid.clear(cube, enemy.cube, self._crowd):
                continue
            span = measure.span(ship.point(spot), ship.point(enemy.place))
            theirs = Cover.NONE if enemy.status.in_flight else measure.cover(ship, enemy.cube, cube)
            shot = self.worth(name).of(self._harm(self.who, name, spot, span, theirs))
            if shot > best:
                best, target = shot, name
            mine = Cover.NONE if in_flight else measure.cover(ship, cube, enemy.cube)
            if threat := own.of(self._harm(name, self.who, spot, span, mine)):
                danger += threat * self.attention[name]
                seen_by += 1
                covered |= mine is not Cover.NONE
        value = self.mission.travel(far) + prize + style.fire * best - style.danger * danger
        return View(value, best, target, seen_by, covered)
