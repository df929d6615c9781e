"""What a scenario adds to the bare cells: start areas, areas to hold, solids and tasks."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from companion.printing.lettering import Names
from companion.rules.space.cubes import Cube
from companion.rules.table.scenario import Aim, Scenario

SIDE_TINTS = ("#ffe0ad", "#fbd5ef")


@dataclass(frozen=True)
class Mark:
    kind: Literal["start", "area", "solid", "door", "task"]
    name: str
    meaning: str  # for the key
    cells: frozenset[str]  # none, for something in mid-air
    tint: str


def marks_of(scenario: Scenario, names: Names) -> list[Mark]:
    """Each is painted over those before it."""
    ship = scenario.ship

    def cells(cubes: Iterable[Cube]) -> frozenset[str]:
        return frozenset(cell.name for cube in cubes for cell in ship.cells_in.get(cube, ()))

    marks = []
    areas: dict[tuple[str, frozenset[Cube]], None] = {}
    for number, (side, tint) in enumerate(zip(scenario.sides, SIDE_TINTS, strict=True), 1):
        name = names(side.name, f"Side {number}")
        marks.append(Mark("start", name, "start here", frozenset(side.start), tint))
        held = (each for each in side.objectives if each.aim is Aim.HOLD)
        areas |= {(each.name, frozenset(each.area)): None for each in held}
    for number, (name, cubes) in enumerate(areas, 1):
        name = names(name, f"area {number}")
        marks.append(Mark("area", name, "an area to hold", cells(cubes), "#d3f0e2"))
    doors = {task.opens for task in scenario.tasks}
    for number, solid in enumerate(ship.solids, 1):
        name, covered = names(solid.name, f"solid {number}"), cells(solid.cubes())
        if solid.name in doors:
            marks.append(Mark("door", name, "a door: solid until opened", covered, "#fff3b8"))
        else:
            cover = {"none": "no"}.get(solid.cover, solid.cover)
            marks.append(Mark("solid", name, f"solid, with {cover} cover", covered, "#dde1e7"))
    for number, task in enumerate(scenario.tasks, 1):
        name = names(task.name, f"task {number}")
        marks.append(Mark("task", name, "a task: touch it to try", cells(task.cubes), "#cfe8fa"))
    return marks
