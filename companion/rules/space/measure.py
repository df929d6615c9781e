"""Distance, bands, touching and cover. Lengths are compared as squares of whole half-inches."""

from math import isqrt, sqrt

from companion.rules.space.cubes import SIDES, Cube, Vector, add, dot
from companion.rules.space.ship import Cover, Ship


def span(a: Vector, b: Vector) -> int:
    """The square of the distance between two points, in half-inches."""
    x, y, z = a[0] - b[0], a[1] - b[1], a[2] - b[2]
    return x * x + y * y + z * z


def inches(span: int) -> float:
    """For showing only: no rule compares floats."""
    return sqrt(span) / 2


def bands(span: int, band_inches: int) -> int:
    return isqrt(max(span - 1, 0)) // (2 * band_inches) + 1


def touching(ship: Ship, a: Cube, b: Cube) -> bool:
    near = abs(a[0] - b[0]) <= 1 and abs(a[1] - b[1]) <= 1 and abs(a[2] - b[2]) <= 1
    return near and ship.grid.clear(a, b)


def cover(ship: Ship, target: Cube, shooter: Cube) -> Cover:
    """The best that a solid beside the target, on the shooter's side of it, gives."""
    toward = add(shooter, target, -1)
    best = Cover.NONE
    for side in SIDES:
        solid = ship.solid_at.get(add(target, side))
        if solid and dot(side, toward) > 0 and solid.cover is not Cover.NONE:
            if solid.cover is Cover.HARD:
                return Cover.HARD
            best = Cover.SOFT
    return best
