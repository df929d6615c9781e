"""Figures on a ship, and no game: enough to measure a jump and to give its odds."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from companion.rules.freefall.state import FreeFallState
from companion.rules.haste.character import Character
from companion.rules.haste.pools import Pool
from companion.rules.haste.state import HasteState
from companion.rules.skirmish.state import SkirmishState
from companion.rules.skirmish.trooper import Trooper
from companion.rules.space.ship import Ship
from companion.rules.table.figure import Gear, Suit
from companion.rules.table.scenario import Scenario, Side


class Kit(NamedTuple):
    word: str
    label: str
    gear: Gear


KITS = (  # one for each size of jump band
    Kit("none", "No suit", Gear()),
    Kit("suit", "Space suit", Gear(Suit.SPACE, boots=True)),
    Kit("suit-jets", "Suit and jets", Gear(Suit.SPACE, boots=True, jets=True)),
    Kit("powered", "Powered armour", Gear(Suit.POWERED)),
    Kit("powered-jets", "Powered and jets", Gear(Suit.POWERED, jets=True)),
)


def bare_table(
    ship: Ship, skill: int | Pool, gear: Gear, cells: Mapping[str, str]
) -> FreeFallState:
    """Like figures on those cells, in the game that has such dice."""
    sides = (Side("one", ()), Side("other", ()))
    scenario = Scenario(name="", title="", ship=ship, sides=sides, last_turn=1)
    everyone: list[dict[str, Any]] = [
        {"name": name, "side": "one", "gear": gear, "spot": ship.cells[cell].spot}
        for name, cell in cells.items()
    ]
    if isinstance(skill, Pool):
        characters = {f["name"]: Character(skills={"free fall": skill}, **f) for f in everyone}
        return HasteState(scenario=scenario, figures=characters)
    troopers = {f["name"]: Trooper(quality=skill, free_fall=skill, **f) for f in everyone}
    return SkirmishState(scenario=scenario, figures=troopers)
