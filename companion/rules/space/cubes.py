"""One-inch cubes. x runs along the main corridor, y from its left wall to its right, z up."""

from collections.abc import Iterator
from itertools import product

Cube = tuple[int, int, int]
Vector = tuple[int, int, int]

UP: Vector = (0, 0, 1)
SIDES: tuple[Vector, ...] = ((0, 0, -1), (0, 0, 1), (0, -1, 0), (0, 1, 0), (-1, 0, 0), (1, 0, 0))


def add(cube: Cube, vector: Vector, times: int = 1) -> Cube:
    return (cube[0] + times * vector[0], cube[1] + times * vector[1], cube[2] + times * vector[2])


def opposite(vector: Vector) -> Vector:
    return (-vector[0], -vector[1], -vector[2])


def dot(a: Vector, b: Vector) -> int:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def box(corner: Cube, other: Cube) -> Iterator[Cube]:
    """Every cube from one corner to the opposite one, both included."""
    xs, ys, zs = (range(min(a, b), max(a, b) + 1) for a, b in zip(corner, other, strict=True))
    return product(xs, ys, zs)
