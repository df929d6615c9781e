"""Hatches, doors and consoles. Each game makes the roll with its own dice."""

from companion.rules.engine.step import Step
from companion.rules.space.measure import touching
from companion.rules.table.events import GravitySet, Noted, TaskDone
from companion.rules.table.scenario import Task
from companion.rules.table.state import State


def tasks_in_reach(state: State, who: str) -> list[Task]:
    figure = state.figures[who]
    return [
        task
        for task in state.scenario.tasks
        if task.side in ("", figure.side)
        and (task.switches_gravity or task.name not in state.done)
        and any(touching(state.ship, figure.cube, cube) for cube in task.cubes)
    ]


def task_refusal(state: State, who: str, name: str) -> str:
    if all(task.name != name for task in tasks_in_reach(state, who)):
        return f"{who} is touching no {name} that is still to be worked."
    return f"{who} must grapple first." if state.figures[who].status.in_flight else ""


def finish_task(t: Step[State], who: str, task: Task) -> None:
    t.record(TaskDone(task.name, t.state.figures[who].side, task.opens))
    if task.switches_gravity:
        t.record(GravitySet(t.state.gravity, not t.state.switching))
        t.record(Noted(who, gravity_outlook(t.state)))


def gravity_will_switch(state: State) -> bool:
    return state.switching != (state.turn + 1 in state.scenario.gravity_switches)


def gravity_outlook(state: State) -> str:
    if not gravity_will_switch(state):
        return f"The gravity stays {'on' if state.gravity else 'off'}."
    return f"The gravity {'goes off' if state.gravity else 'comes on'} when this {state.TURN} ends."
