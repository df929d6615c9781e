"""Objectives, and the end of the game."""

from companion.rules.table.figure import Status
from companion.rules.table.scenario import Aim, Objective, Side
from companion.rules.table.state import Result, State


def holds(state: State, side: str, objective: Objective) -> bool:
    """Someone of that side is in the area and in control, and no such enemy is."""
    there = (state.figures[name] for name in state.able())
    sides = {
        f.side
        for f in there
        if f.spot and f.cube in objective.area and f.status is not Status.UNCONTROLLED
    }
    return sides == {side}


def _met(state: State, side: str, objective: Objective, turn_over: bool) -> bool:
    if objective.aim is Aim.TASK:
        return state.done.get(objective.name) == side
    if objective.aim is Aim.HOLD:
        return turn_over and state.turn >= objective.from_turn and holds(state, side, objective)
    return not state.able(state.scenario.enemy_of(side))


def _aims(state: State, side: Side) -> str:
    def words(objective: Objective) -> str:
        if objective.aim is Aim.TASK:
            return f"work the {objective.name}"
        if objective.aim is Aim.HOLD:
            since = f" from {state.TURN} {objective.from_turn}" if objective.from_turn > 1 else ""
            return f"hold the {objective.name or 'area'}{since}"
        return "put the enemy out"

    return " and ".join(words(objective) for objective in side.objectives)


def goal(state: State, side: Side) -> str:
    last = f"{state.TURN} {state.scenario.last_turn}"
    if state.scenario.otherwise == side.name:
        return f"{side.name}: hold out to the end of {last}" + (
            f", or {aims}." if (aims := _aims(state, side)) else "."
        )
    return f"{side.name}: {_aims(state, side) or 'put the enemy out'} by the end of {last}."


def decided(state: State, turn_over: bool = False) -> Result | None:
    """Areas and the last turn count at a turn's end; what cannot be reversed counts at once."""
    scenario = state.scenario
    gone = [side.name for side in scenario.sides if not state.able(side.name)]
    if len(gone) == 2:
        return Result("", "Neither side has anyone left.")
    if gone:
        return Result(scenario.enemy_of(gone[0]), f"Nobody is left of the {gone[0]}.")
    won = [
        side
        for side in scenario.sides
        if side.objectives and all(_met(state, side.name, o, turn_over) for o in side.objectives)
    ]
    if len(won) == 2:
        return Result("", "Both sides met their objectives.")
    if won:
        return Result(won[0].name, f"Objective met: {_aims(state, won[0])}.")
    if turn_over and state.turn >= scenario.last_turn:
        return Result(scenario.otherwise, f"The last {state.TURN} is over.")
    return None
