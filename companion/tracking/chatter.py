"""Flags cells that change too often to be believed."""

from collections import defaultdict

EDGES, WINDOW = 10, 5.0
QUIET = 10.0
BOUNCE = 0.04  # flickers this close to another edge are one contact bouncing


class Chatter:
    def __init__(self) -> None:
        self.suspect: set[str] = set()
        self._edges: dict[str, list[float]] = defaultdict(list)
        self._flickered: dict[str, float] = {}

    def changed(self, cell: str, at: float) -> None:
        edges = self._edges[cell]
        if cell in self._flickered and at - self._flickered.pop(cell) < BOUNCE:
            del edges[-2:]
        self._count(cell, at, 1)

    def flickered(self, cell: str, at: float) -> None:
        edges = self._edges[cell]
        if not edges or at - edges[-1] >= BOUNCE:
            self._flickered[cell] = at
            self._count(cell, at, 2)

    def began(self, cell: str) -> float:
        return self._edges[cell][0]

    def steady_for(self, cell: str, now: float) -> float:
        return now - self._edges[cell][-1]

    def calm(self, now: float) -> list[str]:
        """Clear the cells that have been quiet for long enough, and name them."""
        cleared = sorted(cell for cell in self.suspect if self.steady_for(cell, now) >= QUIET)
        self.suspect.difference_update(cleared)
        return cleared

    def _count(self, cell: str, at: float, count: int) -> None:
        edges = [edge for edge in self._edges[cell] if at - edge <= WINDOW] + [at] * count
        self._edges[cell] = edges
        if len(edges) >= EDGES:
            self.suspect.add(cell)
