"""Where a figure can go, and at what risk, as the rules tell it."""

from collections.abc import Mapping
from typing import NamedTuple

from companion.rules.freefall import boots, jump
from companion.rules.haste import movement
from companion.rules.haste.state import HasteState
from companion.rules.play import GameState
from companion.rules.skirmish import actions
from companion.rules.table.verbs import JUMPS, Verb


class Odds(NamedTuple):
    lands: float  # where it meant to
    tumbles: float


def reach(state: GameState, who: str, verb: str) -> Mapping[str, int]:
    """Each cell, with its band."""
    if verb in JUMPS:
        return jump.jump_bands(state, who, verb == Verb.TWO_PART_JUMP)
    if isinstance(state, HasteState):
        return movement.way(state, who, verb).survey().bands
    return actions.way(state, who, Verb(verb)).survey().bands


def odds(state: GameState, who: str, verb: str, band: int) -> Odds:
    if verb in JUMPS:
        lands = state.jump_check(who, band).odds
        return Odds(float(lands), float(jump.tumble_odds(state, who, band)))
    if verb == Verb.RUN and not state.gravity:
        stays_down = float(state.control_check(who, boots.DIFFICULTIES[band - 1]).odds)
        return Odds(stays_down, 1 - stays_down)
    return Odds(1, 0)


def goes(verb: str) -> str:
    if verb == Verb.TWO_PART_JUMP:
        return "makes a two-part jump"
    return f"{verb}s" if verb in (Verb.JUMP, Verb.WALK, Verb.RUN) else "moves"
