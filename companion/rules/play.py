"""From one step to the next, in either game."""

from collections.abc import Sequence
from typing import Any

from companion.rules.engine.step import Given, Oracle, Step
from companion.rules.freefall.turn import begin_turn
from companion.rules.haste import round as haste
from companion.rules.haste.state import HasteState
from companion.rules.skirmish import turn as skirmish
from companion.rules.skirmish.state import SkirmishState
from companion.rules.table.events import Ended
from companion.rules.table.placing import set_up
from companion.rules.table.victory import decided

GameState = HasteState | SkirmishState


def _step(t: Step[Any]) -> None:
    state: GameState = t.state
    if result := decided(state):
        t.record(Ended(result))
    elif unplaced := [name for name in state.able() if not state.figures[name].spot]:
        set_up(t, unplaced[0])
    elif state.turn == 0:
        begin_turn(t)
    elif isinstance(state, HasteState):
        haste.step(t)
    else:
        skirmish.step(t)


def next_step(
    state: GameState, given: Sequence[Given] = (), oracle: Oracle | None = None
) -> Step[GameState]:
    """Run it as far as the answers go. It is finished if it has no `question`."""
    return Step(state, given, oracle).run(_step)
