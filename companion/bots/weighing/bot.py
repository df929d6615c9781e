"""Hands each question to the part that weighs it."""

from companion.bots.decision import Decision, shuffled
from companion.bots.weighing import haste, reactions, skirmish
from companion.bots.weighing.outlook import Outlook
from companion.bots.weighing.style import Style
from companion.rules.engine.questions import Choose
from companion.rules.haste.state import HasteState
from companion.rules.play import GameState
from companion.rules.table.placing import start_cells


def _all_placed(state: GameState, whim: int) -> GameState:
    """With a guess at where those who are not yet on the table will start."""
    for name in state.able():
        if not state.figures[name].spot:
            area = state.scenario.side(state.figures[name].side).start
            cells = (state.ship.cells[cell] for cell in shuffled([*area], whim))
            free = next((cell for cell in cells if state.is_free(cell.cube, name)), None)
            guess = free or state.ship.cells[start_cells(state, name)[0]]
            state = state.update(name, spot=guess.spot)
    return state


def _set_up(state: GameState, who: str, style: Style, whim: int) -> Decision:
    outlook = Outlook(_all_placed(state, whim), who, style)
    cells = [state.ship.cells[name] for name in shuffled(start_cells(state, who), whim)]
    cell = max(cells[: style.cells], key=lambda cell: outlook.view(cell.spot).value)
    view = outlook.view(cell.spot)
    if view.covered or not view.seen_by:
        why = "in cover" if view.covered else "out of sight"
    else:
        why = "with a field of fire" if view.shot else f"handy for {outlook.mission.goal.name}"
    return Decision(cell.name, f"{who} starts on {cell.name}, {why}.")


def decide(style: Style, state: GameState, question: Choose, whim: int) -> Decision:
    if question.topic == "set-up":
        return _set_up(state, question.who, style, whim)
    if not isinstance(state, HasteState):
        if question.topic == "first":
            return skirmish.first(state, question.side, style)
        return skirmish.act(state, question, style, whim)
    match question.topic:
        case "first":
            return reactions.first(state, question.side, style)
        case "defend":
            return reactions.defend(state, question, style)
        case "spend":
            return reactions.spend(state, question, style)
        case "move":
            return reactions.move(state, question.who, style, whim)
    return haste.declare(state, question, style, whim)
