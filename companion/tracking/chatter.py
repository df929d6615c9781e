"""Flags cells that change too often to be believed."""

from collections import defaultdict

from firmware.events import Change, Flicker

EDGES, WINDOW = 10, 5.0
QUIET = 10.0


class Chatter:
    def __init__(self) -> None:
        self.suspect: set[str] = set()
        self._edges: dict[str, list[float]] = defaultdict(list)

    def hear(self, change: Change) -> None:
        cell, at = change.cell, change.at
        edges = [edge for edge in self._edges[cell] if at - edge <= WINDOW]
        edges += [at, at] if isinstance(change, Flicker) else [at]
        self._edges[cell] = edges
        if len(edges) >= EDGES:
            self.suspect.add(cell)

    def began(self, cell: str) -> float:
        return self._edges[cell][0]

    def steady_for(self, cell: str, now: float) -> float:
        return now - self._edges[cell][-1]

    def calm(self, now: float) -> list[str]:
        """Clear the cells that have been quiet for long enough, and name them."""
        cleared = sorted(cell for cell in self.suspect if self.steady_for(cell, now) >= QUIET)
        self.suspect.difference_update(cleared)
        return cleared
