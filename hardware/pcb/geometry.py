"""Points as KiCad draws them: x to the right, y downward, turns anticlockwise in degrees."""

import math
from itertools import pairwise

Point = tuple[float, float]


def shifted(point: Point, dx: float, dy: float) -> Point:
    return round(point[0] + dx, 4), round(point[1] + dy, 4)


def placed(offset: Point, at: Point, turn: float) -> Point:
    """Where a point of a part lies once the part is turned and put at `at`."""
    cos, sin = math.cos(math.radians(turn)), math.sin(math.radians(turn))
    x, y = offset
    return shifted(at, x * cos + y * sin, y * cos - x * sin)


def track_through(points: list[Point], mitre: float) -> list[Point]:
    """A path at multiples of 45 degrees, with its right angles cut back by up to `mitre`."""
    path = points[:1]
    for start, end in pairwise(points):
        for point in (_knee(start, end), end):
            if math.dist(point, path[-1]) > 0.001:
                path.append(point)
    cut = path[:1]
    for before, corner, after in zip(path, path[1:], path[2:], strict=False):
        legs = math.dist(before, corner), math.dist(corner, after)
        if math.isclose(math.hypot(*legs), math.dist(before, after), abs_tol=0.001):
            back = min(mitre, min(legs) / 2)
            cut += [_toward(corner, before, back), _toward(corner, after, back)]
        else:
            cut.append(corner)
    return [*cut, path[-1]]


def _knee(start: Point, end: Point) -> Point:
    """Where a track that sets out straight turns to reach `end` diagonally."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    diagonal = min(abs(dx), abs(dy))
    return shifted(end, -math.copysign(diagonal, dx), -math.copysign(diagonal, dy))


def _toward(start: Point, end: Point, distance: float) -> Point:
    share = distance / math.dist(start, end)
    return shifted(start, (end[0] - start[0]) * share, (end[1] - start[1]) * share)
