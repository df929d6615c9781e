"""A count for each cell, drawn on the ship's faces laid flat."""

from collections.abc import Mapping
from math import sqrt

from companion.bots.lab.plots import rect, svg, text
from companion.rules.space.ship import FACE_NAMES, Cell
from companion.rules.table.scenario import Scenario

CELL = 14
MARGIN = 58
GAP = 5
SOLID, EMPTY = "#3c414a", "#eef0f3"
# Unrolled like a tube, so that rows that touch in the ship touch here; True runs from row a down.
UNROLLED = (("C", False), ("L", False), ("F", True), ("R", True))


def _shade(colour: str, share: float) -> str:
    """By the square root, or a few busy cells would leave the rest blank."""
    depth = 0.12 + 0.88 * sqrt(share)
    channels = (int(colour[at : at + 2], 16) for at in (1, 3, 5))
    return "#" + "".join(f"{round(255 + (channel - 255) * depth):02x}" for channel in channels)


def heat_map(label: str, scenario: Scenario, counts: Mapping[str, int], colour: str) -> str:
    ship, most = scenario.ship, max(counts.values(), default=0)
    doors = {task.opens for task in scenario.tasks}
    marked = {cube for task in scenario.tasks for cube in task.cubes}
    marked |= {cube for side in scenario.sides for aim in side.objectives for cube in aim.area}

    def square(cell: Cell, x: float, y: float) -> str:
        count, solid = counts.get(cell.name, 0), ship.solid_at.get(cell.cube)
        if solid and solid.name not in doors:
            return rect(x, y, CELL - 1, CELL - 1, SOLID, f"{cell.name}: {solid.name}")
        fill = _shade(colour, count / most) if count else EMPTY
        ring = f'<circle cx="{x + 6.5}" cy="{y + 6.5}" r="3" class="aim"/>' * (cell.cube in marked)
        return rect(x, y, CELL - 1, CELL - 1, fill, f"{cell.name}: {count}") + ring

    parts, top = [], 0
    for section in ship.sections:
        if len(ship.sections) > 1:
            parts.append(text(0, top + 12, section.name, "start"))
            top += 18
        faces = {face.letter: face for face in section.faces()}
        for letter, downward in UNROLLED:
            face = faces[letter]
            parts.append(
                text(MARGIN - 8, top + CELL * face.rows / 2 + 4, FACE_NAMES[letter], "end")
            )
            for column in range(1, face.columns + 1):
                for row in range(1, face.rows + 1):
                    if cell := ship.cells.get(face.cell_name(column, row)):
                        line = row - 1 if downward else face.rows - row
                        parts.append(square(cell, MARGIN + CELL * (column - 1), top + CELL * line))
            top += CELL * face.rows + GAP
        for column in (1, *range(6, section.length + 1, 6)):
            parts.append(text(MARGIN + CELL * (column - 0.5), top + 8, column))
        top += 18
    parts.append(text(MARGIN, top + 10, "1", "start"))
    for step in range(1, 11):
        parts.append(rect(MARGIN + CELL * step, top, CELL, 12, _shade(colour, (step - 1) / 9)))
    parts.append(text(MARGIN + CELL * 11 + 6, top + 10, most, "start"))
    longest = max(24, *(section.length for section in ship.sections))
    return svg(MARGIN + CELL * longest + 4, top + 16, label, parts)
