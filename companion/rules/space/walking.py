"""Walking distance over cells, in half-inches."""

from collections.abc import Container, Iterator, Mapping
from functools import lru_cache
from heapq import heappop, heappush
from typing import NamedTuple

from companion.rules.space.cubes import UP, Cube, add, dot, opposite
from companion.rules.space.ship import Cell, Ship

STRAIGHT = 2
DIAGONAL = 3


class Stride(NamedTuple):
    length: int  # of the whole way so far
    previous: str | None


def _neighbours(ship: Ship, cell: Cell) -> Iterator[tuple[Cell | None, int]]:
    face, is_open = cell.face, ship.open_cubes.__contains__
    along = (face.column_step, opposite(face.column_step))
    across = (face.row_step, opposite(face.row_step))
    for way in (*along, *across):
        ahead = add(cell.cube, way)
        if is_open(ahead):
            # Straight on, or round the outside of a corner where the face ends.
            round_corner = ship.cell_on(add(ahead, face.normal, -1), way)
            yield ship.cell_on(ahead, face.normal) or round_corner, STRAIGHT
    for a in along:
        for b in across:
            if is_open(add(cell.cube, a)) and is_open(add(cell.cube, b)):
                yield ship.cell_on(add(add(cell.cube, a), b), face.normal), DIAGONAL
    for other in ship.cells_in[cell.cube]:
        if dot(other.face.normal, face.normal) == 0:
            yield other, STRAIGHT


@lru_cache(maxsize=16)
def _links(ship: Ship, floor_only: bool) -> Mapping[str, tuple[tuple[str, Cube, int], ...]]:
    return {
        cell.name: tuple(
            (other.name, other.cube, length)
            for other, length in _neighbours(ship, cell)
            if other and other.cube in ship.open_cubes
            if not floor_only or other.face.normal == UP
        )
        for cell in ship.cells.values()
    }


def walk(
    ship: Ship, start: str, limit: int, barred: Container[Cube] = (), floor_only: bool = False
) -> Mapping[str, Stride]:
    """The shortest way to every cell within `limit` that crosses no barred cube."""
    links = _links(ship, floor_only)
    found = {start: Stride(0, None)}
    queue = [(0, start)]
    while queue:
        gone, name = heappop(queue)
        if gone > found[name].length:
            continue
        for other, cube, length in links[name]:
            total = gone + length
            shorter = other not in found or total < found[other].length
            if shorter and total <= limit and cube not in barred:
                found[other] = Stride(total, name)
                heappush(queue, (total, other))
    return found


def way_back(ways: Mapping[str, Stride], end: str) -> Iterator[str]:
    """The cells of the way to `end`, from there back to the start."""
    at: str | None = end
    while at:
        yield at
        at = ways[at].previous
