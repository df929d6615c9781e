"""A table with no game: every magnet is a figure, numbered as it comes."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count
from math import inf

from companion.tracking.cells import cell_order
from companion.tracking.reasoning import EARLY_NEXT_DOOR
from companion.tracking.sight import Answer, Doubt
from companion.tracking.track import Track
from companion.tracking.tracker import Tracker
from firmware.events import Event

TAKEN_OFF = 20.0  # a figure that is missing for so long has left the table


@dataclass(frozen=True)
class Move:
    figure: str
    source: str
    target: str | None  # None while it is in the hand


class FreeTable:
    def __init__(self, bad: Iterable[str] = ()) -> None:
        self._tracker = Tracker()
        self._now = 0.0
        for cell in bad:
            self._tracker.ignore(cell)

    def hear(self, event: Event) -> None:
        self._tracker.hear(event)

    def tick(self, now: float) -> None:
        tracker, self._now = self._tracker, now
        tracker.tick(now)
        asked_about = {name for cell in tracker.strays for name in tracker.candidates(cell)}
        for track in list(tracker.tracks.values()):
            gone = track.lifted is not None and now - track.lifted >= TAKEN_OFF
            if gone and track.name not in asked_about:
                tracker.drop(track.name)
        for cell in sorted(self._strays(), key=cell_order):
            if not tracker.candidates(cell):
                self._add(cell)

    @property
    def figures(self) -> dict[str, str | None]:
        """Each figure's cell, or None while it is in the hand."""
        return self._tracker.figures

    @property
    def move(self) -> Move | None:
        """The latest move, which is the one to measure."""
        moved = [track for track in self._tracker.tracks.values() if track.set_out < inf]
        track = max(moved, key=lambda track: track.set_out, default=None)
        return Move(track.name, track.origin, track.cell) if track and track.origin else None

    @property
    def doubt(self) -> Doubt | None:
        for cell in self._strays():
            if names := self._tracker.candidates(cell):
                answers = (*(Answer(name, cell, name) for name in names), Answer("A new one", cell))
                return Doubt("who", cell, f"Who is on {cell}?", answers)
        return None

    def resolve(self, answer: Answer) -> None:
        if answer.cell not in self._tracker.strays:
            return
        if answer.figure in self._tracker.tracks:
            self._tracker.identify(answer.figure, answer.cell)
        else:
            self._add(answer.cell)

    def _strays(self) -> list[str]:
        tracker = self._tracker
        return [c for c in tracker.unexplained if self._now - tracker.strays[c] > EARLY_NEXT_DOOR]

    def _add(self, cell: str) -> None:
        name = next(str(number) for number in count(1) if str(number) not in self._tracker.tracks)
        self._tracker.tracks[name] = Track(name)
        self._tracker.identify(name, cell)
