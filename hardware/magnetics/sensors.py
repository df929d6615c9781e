"""What a field means for a figure, a hall sensor and a reed. Millimetres and millitesla."""

from dataclasses import dataclass
from itertools import product
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from hardware.magnetics.field import Field
from hardware.magnetics.steel import Array

Verdict = Literal["senses", "marginal", "blind", "crosstalk"]

PITCH = 25.4
NEIGHBOURS = np.array([step for step in product((-1, 0, 1), repeat=2) if any(step)], float)
RADII = np.linspace(0, 80, 1601)
REACH = np.geomspace(0.001, 400, 600)
PLACING = 2.0  # how near to a cell's centre a player can be asked to put a figure


@dataclass(frozen=True)
class Sensor:
    """Every one of its kind is on by `operate`, and off by `release`."""

    operate: float
    release: float
    depth: float = 3.0


HALL = Sensor(operate=3.9, release=0.9)
REED = Sensor(operate=2.0, release=0.5)
REED_LENGTH = 10.0


def pull_needed(grams: float, friction: float) -> float:
    """On a wall, only friction bears the weight."""
    return grams * 9.81e-3 / friction


def hold_verdict(pull: float, needed: float) -> Literal["holds", "marginal", "slides"]:
    return "holds" if pull >= 1.5 * needed else "marginal" if pull >= needed else "slides"


@dataclass(frozen=True)
class HallReading:
    centre: float
    crowded: float  # with a figure on each of the eight cells around
    trips_within: float
    never_beyond: float
    verdict: Verdict


def read_hall(field: Field, sensor: Sensor = HALL, pitch: float = PITCH) -> HallReading:
    profile = field.axial(RADII, sensor.depth)
    centre = float(profile[0])
    # Adding fields ignores that neighbours share the steel, so it is only an estimate.
    around = field.axial(pitch * np.hypot(*NEIGHBOURS.T), sensor.depth)
    crowded = centre + float(around.sum())
    within = _unbroken(RADII, profile >= sensor.operate)
    beyond = float(RADII[profile > sensor.release].max(initial=0))
    verdict: Verdict = "senses"
    if centre < sensor.operate:
        verdict = "blind"
    elif centre < 2 * sensor.operate or within < PLACING:
        verdict = "marginal"
    elif beyond > pitch - within or around.sum() > sensor.release or crowded < sensor.operate:
        verdict = "crosstalk"
    return HallReading(centre, crowded, within, beyond, verdict)


@dataclass(frozen=True)
class ReedLayout:
    """The reed lies along a line through the cell's centre, with its middle `offset` from it."""

    offset: float
    centre: float
    closes_within: float
    never_beyond: float
    stray: float  # the most that figures on the eight cells around give to an empty one
    least_pitch: float
    verdict: Verdict


def along_reed(field: Field, depth: float, length: float, x: Array, y: Array) -> Array:
    """The mean field along a reed that lies along x, with the magnet at (x, y) from its middle."""
    ahead = np.asarray(x)[..., None] - length * (np.arange(9) - 4) / 9
    radius = np.hypot(ahead, np.asarray(y)[..., None]) + 1e-9
    radial = np.interp(radius, REACH, field.radial(REACH, depth))
    return np.asarray((-radial * ahead / radius).mean(axis=-1))


def lay_reed(
    field: Field, sensor: Sensor = REED, pitch: float = PITCH, length: float = REED_LENGTH
) -> ReedLayout:
    turn = np.linspace(0, 2 * np.pi, 36, endpoint=False)

    def on_circles(x: Array, y: Array, radii: Array) -> Array:
        """By centre, radius and angle."""
        xs = x[:, None, None] + np.outer(radii, np.cos(turn))
        ys = y[:, None, None] + np.outer(radii, np.sin(turn))
        return along_reed(field, sensor.depth, length, xs, ys)

    # The best offset closes the reed over the widest circle; of equals, the strongest.
    offsets, radii = np.arange(0.5, 30, 0.5), np.arange(0, 15, 0.25)
    weakest = on_circles(offsets, 0 * offsets, radii).min(axis=2)
    reaches = [_unbroken(radii, row >= sensor.operate) for row in weakest]
    best = max(range(len(offsets)), key=lambda each: (reaches[each], weakest[each, 0]))
    offset = float(offsets[best])

    def stray(pitch: float) -> float:
        """A reed answers to both signs, so take the worse: each neighbour present if it helps."""
        x, y = pitch * NEIGHBOURS.T
        fields = on_circles(x + offset, y, np.array([PLACING]))
        return float(max((sign * fields).max(axis=(1, 2)).clip(0).sum() for sign in (1, -1)))

    outward = np.arange(0, 80, 0.5)
    strongest = np.abs(on_circles(np.array([offset]), np.zeros(1), outward))[0].max(axis=1)
    beyond = float(outward[strongest > sensor.release].max(initial=0))
    pitches = np.arange(200, 10, -0.5)
    least = _unbroken(pitches, np.array([stray(each) < sensor.release for each in pitches]))
    verdict: Verdict = "senses"
    if weakest[best, 0] < sensor.operate:
        verdict = "blind"
    elif stray(pitch) >= sensor.release:
        verdict = "crosstalk"
    elif reaches[best] < PLACING:
        verdict = "marginal"
    return ReedLayout(
        offset, float(weakest[best, 0]), reaches[best], beyond, stray(pitch), least, verdict
    )


def _unbroken(steps: Array, good: NDArray[np.bool_]) -> float:
    """The last step before the first that is not good."""
    run = int(np.logical_and.accumulate(good).sum())
    return float(steps[run - 1]) if run else 0.0
