"""Hands, tidy and clumsy. A gesture moves magnets, and yields the seconds that each step takes."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from math import cos, inf, sin, tau
from random import Random

from firmware.sim.table import SimTable

Gesture = Iterator[float]


class Hand:
    def __init__(self, table: SimTable, random: Random) -> None:
        self._table = table
        self._random = random
        self._between = random.uniform

    def pick_up(self, magnet: Hashable) -> Gesture:
        self._table.lift(magnet)
        yield self._between(0.3, 1.2)

    def set_down(self, magnet: Hashable, cell: str) -> Gesture:
        """Somewhere inside the printed ring."""
        radius, angle = self._between(0, 9), self._between(0, tau)
        self._table.put(magnet, cell, radius * cos(angle), radius * sin(angle))
        yield 0.1

    def move(self, magnet: Hashable, cell: str) -> Gesture:
        yield from self.pick_up(magnet)
        yield from self.set_down(magnet, cell)

    def drop(self, magnet: Hashable, cell: str) -> Gesture:
        """The base rattles before it lies still."""
        yield from self.pick_up(magnet)
        for _ in range(self._random.randint(1, 3)):
            self._table.put(magnet, cell)
            yield self._between(0.005, 0.06)
            self._table.put(magnet, cell, height=12)
            yield self._between(0.005, 0.06)
        yield from self.set_down(magnet, cell)

    def slide(self, magnet: Hashable, path: Sequence[str]) -> Gesture:
        """Over each cell in turn, often resting on the way."""
        trailing = magnet, "trailing"
        for cell in path:
            behind = self._table.magnets[magnet].cell
            if self._table.reeds:  # the reed behind holds on for a while
                self._table.put(trailing, behind)
                self._table.put(magnet, cell)
                yield self._between(0.05, 0.5)
                self._table.lift(trailing)
            else:
                self._table.put(magnet, behind, dx=12.7)
                yield self._between(0.01, 0.15)
                self._table.put(magnet, cell)
            yield self._random.choice((0.1, 0.3, 0.9, 2.5)) * self._between(0.7, 1.3)

    def fly_over(self, magnet: Hashable, path: Sequence[str]) -> Gesture:
        """Carried so low that it trips cells on the way to the last one."""
        for cell in path[:-1]:
            self._table.put(magnet, cell, height=self._between(4, 10))
            yield self._between(0.03, 0.25)
        yield from self.set_down(magnet, path[-1])

    def miss(self, magnet: Hashable, cell: str) -> Gesture:
        """Left between two cells, and nudged home some time later."""
        yield from self.pick_up(magnet)
        self._table.put(magnet, cell, dx=12.5)
        yield self._between(1, 7)
        yield from self.set_down(magnet, cell)

    def bump(self, magnet: Hashable) -> Gesture:
        """Knocked off its sensor, and set back."""
        cell = self._table.magnets[magnet].cell
        self._table.put(magnet, cell, dx=12.5)
        yield self._between(0.1, 1.0)
        yield from self.set_down(magnet, cell)


class Performance:
    """Plays a gesture on a clock."""

    def __init__(self, gesture: Gesture) -> None:
        self.done = False
        self._gesture = gesture
        self._next = -inf

    def tick(self, now: float) -> None:
        if now >= self._next:
            pause = next(self._gesture, None)
            self.done = pause is None
            self._next = now + (pause or 0)


def wander(table: SimTable) -> Gesture:
    """One figure, moved about for ever."""
    random = Random(0)
    hand, cells = Hand(table, random), sorted(table.cells)
    while True:
        yield 1.0
        yield from hand.move("wanderer", random.choice(cells))


def touch(table: SimTable, wanted: Callable[[], str | None], seconds: float) -> Gesture:
    """A builder who holds a magnet on whichever cell is asked for."""
    while True:
        if cell := wanted():
            table.put("builder", cell)
        yield seconds
