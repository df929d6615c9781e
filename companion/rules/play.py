"""Either game: from one step to the next, and how far a figure can move."""

from collections.abc import Sequence
from typing import Any

from companion.rules.engine.questions import Survey
from companion.rules.engine.step import Given, Oracle, Step
from companion.rules.freefall.jump import survey_jump
from companion.rules.freefall.turn import begin_turn
from companion.rules.haste import movement
from companion.rules.haste import round as haste
from companion.rules.haste.state import HasteState
from companion.rules.skirmish import actions
from companion.rules.skirmish import turn as skirmish
from companion.rules.skirmish.state import SkirmishState
from companion.rules.table.events import Ended
from companion.rules.table.placing import set_up
from companion.rules.table.verbs import Verb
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


def reach(state: GameState, who: str) -> Survey:
    """Where a figure's ordinary move could take it, whoever's turn it is."""
    if not state.gravity:
        return survey_jump(state, who)
    if isinstance(state, HasteState):
        return movement.way(state, who, Verb.WALK).survey()
    return actions.way(state, who, Verb.MOVE).survey()


def next_step(
    state: GameState, given: Sequence[Given] = (), oracle: Oracle | None = None
) -> Step[GameState]:
    """Run it as far as the answers go. It is finished if it has no `question`."""
    return Step(state, given, oracle).run(_step)
