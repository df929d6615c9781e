"""How far each cube is from a place, round bends and solids. A guide for bots, and not a rule."""

from collections import deque
from collections.abc import Mapping
from functools import lru_cache
from math import dist

from companion.rules.space.cubes import SIDES, UP, Cube, add
from companion.rules.space.measure import touching
from companion.rules.space.ship import Ship

Inches = Mapping[Cube, float]  # it lacks the cubes from which there is no way


@lru_cache(maxsize=32)
def footholds(ship: Ship, gravity: bool) -> frozenset[Cube]:
    """The cubes in which a move can end."""
    cubes = ship.open_cubes.intersection(ship.cells_in)
    return frozenset(cube for cube in cubes if not gravity or ship.cell_on(cube, UP))


@lru_cache(maxsize=32)
def sheltered(ship: Ship) -> frozenset[Cube]:
    """The cubes that are worth asking the rules about, for cover."""
    return frozenset(add(cube, side) for cube in ship.solid_at for side in SIDES)


@lru_cache(maxsize=256)
def beside(ship: Ship, gravity: bool, cubes: tuple[Cube, ...]) -> tuple[Cube, ...]:
    """The footholds that touch any of those cubes."""
    near = (a for a in footholds(ship, gravity) if any(touching(ship, a, b) for b in cubes))
    return tuple(sorted(near))


@lru_cache(maxsize=256)
def inches_to(ship: Ship, gravity: bool, place: tuple[Cube, ...]) -> Inches:
    """A flood from the place, in which each cube measures straight to the last corner turned."""
    passable = footholds(ship, True) if gravity else ship.open_cubes
    found = {cube: 0.0 for cube in place if cube in passable}
    queue = deque((cube, cube) for cube in found)
    while queue:
        cube, corner = queue.popleft()
        for side in SIDES:
            ahead = add(cube, side)
            if ahead in passable and ahead not in found:
                seen = corner if ship.grid.clear(ahead, corner) else cube
                found[ahead] = found[seen] + dist(ahead, seen)
                queue.append((ahead, seen))
    return found
