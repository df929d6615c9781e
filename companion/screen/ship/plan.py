"""Where each face and cell of a ship lies when it is unfolded on the table."""

from functools import cached_property, lru_cache
from math import dist
from typing import NamedTuple

from companion.rules.space.cubes import Cube, add, dot
from companion.rules.space.ship import Face, Section, Ship
from companion.screen.kit.box import Box, Point
from companion.settings import Ceiling

GUTTER = 32  # for a face's name and its row letters
LINE = 17  # for column numbers, and for a section's name
SEAM = 4
BETWEEN = 8
LARGEST_CELL = 56


class Panel(NamedTuple):
    face: Face
    box: Box
    rows_down: bool  # row a is at the top
    columns_right: bool
    numbered: bool

    def cell_box(self, column: int, row: int) -> Box:
        size = self.box.w / self.face.columns
        x = column - 1 if self.columns_right else self.face.columns - column
        y = row - 1 if self.rows_down else self.face.rows - row
        return Box(self.box.x + x * size, self.box.y + y * size, size, size)


class Plan:
    """In layout units from its own top left corner. `turned` is as seen from across the table."""

    def __init__(
        self, ship: Ship, ceiling: Ceiling, turned: bool, cell: float, widest: float
    ) -> None:
        self.ship, self.cell = ship, cell
        self.panels: list[Panel] = []
        self.titles: list[tuple[Section, Box]] = []
        self.w = self.h = x = y = 0.0
        for section in ship.sections:
            width = GUTTER + section.length * cell
            if x and x + width > widest:
                x, y = 0, self.h + BETWEEN
            self.h = max(self.h, self._unfold(section, ceiling, turned, x, y))
            self.w = max(self.w, x + width)
            x += width + BETWEEN

    def _unfold(
        self, section: Section, ceiling: Ceiling, turned: bool, x: float, y: float
    ) -> float:
        width = section.length * self.cell
        if len(self.ship.sections) > 1:
            self.titles.append((section, Box(x, y, GUTTER + width, LINE)))
            y += LINE
        faces = {face.letter: face for face in section.faces()}
        order = "LFRC" if ceiling is Ceiling.RIGHT else "CLFR"
        apart = ceiling in (Ceiling.ALONGSIDE, Ceiling.ABOVE)
        before, ran_right = "", None
        for letter in reversed(order) if turned else order:
            rows_down = letter in "FR" or (letter == "C" and apart)
            right = not (letter == "C" and ceiling is Ceiling.ALONGSIDE)
            if before:
                y += SEAM * (3 if apart and "C" in (before, letter) else 1)
            numbered = right != ran_right
            y += LINE * numbered
            box = Box(x + GUTTER, y, width, faces[letter].rows * self.cell)
            self.panels.append(
                Panel(faces[letter], box, rows_down != turned, right != turned, numbered)
            )
            y, before, ran_right = box.bottom, letter, right
        return y

    @cached_property
    def boxes(self) -> dict[str, Box]:
        panels = {panel.face.name: panel for panel in self.panels}
        cells = self.ship.cells.values()
        return {c.name: panels[c.face.name].cell_box(c.column, c.row) for c in cells}

    def box(self, cell: str) -> Box:
        return self.boxes[cell]

    def cell_at(self, point: Point, reach: float = 0) -> str | None:
        """The cell under a point, or else the nearest within reach."""
        best, nearest = None, reach + 0.01
        for panel in self.panels:
            box, face = panel.box, panel.face
            x = min(max(point[0], box.x), box.right - 0.001)
            y = min(max(point[1], box.y), box.bottom - 0.001)
            across, down = int((x - box.x) / self.cell), int((y - box.y) / self.cell)
            name = face.cell_name(
                across + 1 if panel.columns_right else face.columns - across,
                down + 1 if panel.rows_down else face.rows - down,
            )
            if name in self.ship.cells and dist(point, (x, y)) < nearest:
                best, nearest = name, dist(point, (x, y))
        return best

    def beside(self, cell: str, dx: int, dy: int) -> str:
        """The next cell that way on the screen, across any gap."""
        x, y = self.box(cell).centre
        for step in range(1, 400):
            far = step * self.cell / 2 + 0.1
            found = self.cell_at((x + dx * far, y + dy * far))
            if found and found != cell:
                return found
        return cell

    def shadows(self, cube: Cube) -> list[str]:
        """The cells that a cube lies straight out from, nearest first."""
        found = []
        for face in self.ship.faces:
            offset = add(cube, face.origin, -1)
            column, row = dot(offset, face.column_step) + 1, dot(offset, face.row_step) + 1
            out, section = dot(offset, face.normal), face.section
            depth = section.height if face.letter in "FC" else section.width
            inside = 0 <= out < depth and 1 <= row <= face.rows
            if inside and face.cell_name(column, row) in self.ship.cells:
                found.append((out, face.cell_name(column, row)))
        return [name for _, name in sorted(found, key=lambda each: each[0])]


@lru_cache(maxsize=16)
def fitted(
    ship: Ship, ceiling: Ceiling, turned: bool, w: float, h: float, scale: float, zoom: float = 1
) -> Plan:
    """With the largest cells that fit. They are whole pixels, so that all look alike."""
    for pixels in range(int(LARGEST_CELL * scale), 0, -1):
        plan = Plan(ship, ceiling, turned, pixels / scale, w)
        if plan.w <= w and plan.h <= h:
            break
    if zoom == 1:
        return plan
    cell = round(max(plan.cell * zoom, 30) * scale) / scale
    return Plan(ship, ceiling, turned, cell, w * cell / plan.cell)
