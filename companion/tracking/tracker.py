"""Who stands where. Sensors give no names, so this follows the order of lifts and landings.

After every change, each stray magnet goes to the one figure that can have made it. Where there
are several, or none, it stays a stray.
"""

from collections.abc import Mapping
from math import inf

from companion.tracking.cells import may_adjoin
from companion.tracking.reasoning import EARLY_NEXT_DOOR, Reasoning
from companion.tracking.sensors import CATCH_UP, Sensors
from companion.tracking.track import PASSING, Track
from firmware.events import Change, Event, Fault, Flicker, Lift, Place, Ready, Recovered


class Tracker:
    def __init__(self, figures: Mapping[str, str] | None = None) -> None:
        self.tracks = {name: Track(name, cell) for name, cell in (figures or {}).items()}
        self.sensors = Sensors((figures or {}).values())
        self.mover: str | None = None
        self.strays: dict[str, float] = {}  # and when each came
        self._now = self._turn_began = -inf

    @property
    def figures(self) -> dict[str, str | None]:
        return {name: track.cell for name, track in self.tracks.items()}

    @property
    def suspect(self) -> frozenset[str]:
        return frozenset(self.sensors.chatter.suspect - self.sensors.ignored)

    @property
    def unexplained(self) -> list[str]:
        """Strays that can be believed, oldest first."""
        believed = (cell for cell in self.strays if self.sensors.believable(cell, self._now))
        return sorted(believed, key=self.strays.__getitem__)

    def candidates(self, cell: str) -> list[str]:
        """Who may be on this unexplained cell."""
        return [track.name for track in self._reasoning().candidates.get(cell, ())]

    def hear(self, event: Event) -> None:
        self.tick(event.at)
        match event:
            case Ready():
                self._start(event)
            case Place() | Lift() | Flicker():
                self._change(event)
            case Fault() | Recovered():
                self.sensors.hear(event)
        self._explain()

    def tick(self, now: float) -> None:
        self._now = now = max(now, self._now)
        self.sensors.tick(now)
        for cell in self.sensors.chatter.calm(now):
            self._believe(cell)
        for track in self.tracks.values():
            if track.set_out < inf and track.cell not in (None, track.origin, track.due):
                self._reconsider(track)
        self._explain()

    def turn(self, mover: str | None, now: float) -> None:
        """A new prompt. Whoever is missing by now is not the one about to land, bar the mover."""
        self.tick(now)
        self.mover, self._turn_began = mover, now
        for track in self.tracks.values():
            if track.cell is not None:
                track.settle()
            elif track.name != mover:
                track.ruled_out = min(track.ruled_out, now)
            elif not track.away_at(now):
                track.set_out, track.ruled_out = now, inf
        self._explain()

    def identify(self, name: str, cell: str) -> None:
        """We are told who is on this cell."""
        track = self.tracks[name]
        self._move(track, cell)
        track.settle()
        self._explain()

    def drop(self, name: str) -> None:
        self._vacate(self.tracks.pop(name))

    def ignore(self, cell: str) -> None:
        self.sensors.ignored.add(cell)
        self.strays.pop(cell, None)
        if track := self._standing_on(cell):
            track.cell = None
            if track.name == self.mover:
                track.set_out = min(track.set_out, self._now)
        self._explain()

    def heed(self, cell: str) -> None:
        if cell in self.sensors.ignored:
            self.sensors.ignored.remove(cell)
            self._believe(cell)
            self._explain()

    def _start(self, ready: Ready) -> None:
        changed = self.sensors.on ^ ready.occupied
        self.sensors.on = set(ready.occupied)
        self.sensors.down.clear()
        for cell in sorted(changed - self.sensors.ignored):
            self._believe(cell)

    def _believe(self, cell: str) -> None:
        """Take the cell as it is now, not knowing how it came to be so."""
        track = self._standing_on(cell)
        if cell not in self.sensors.on:
            self.strays.pop(cell, None)
            if track:
                track.lift(self._now, self._now)
        elif track is None and cell not in self.sensors.ignored:
            self.strays.setdefault(cell, -inf)

    def _change(self, event: Change) -> None:
        cell = event.cell
        was_suspect = self.sensors.chatters(cell)
        self.sensors.hear(event)
        if cell in self.sensors.ignored:
            return
        track = self._standing_on(cell)
        if isinstance(event, Place) and track is None:
            self._placed(cell, event.at)
        elif isinstance(event, Lift):
            self.strays.pop(cell, None)
            if track and not was_suspect:
                self._lifted(track, cell, event.at)
        if self.sensors.chatters(cell) and not was_suspect:
            self._flagged(cell)
            kept = self._standing_on(cell)
            if kept and kept.origin == cell and kept.name != self.mover:
                kept.settle()  # its lifts were only chatter, so no other magnet is its own

    def _placed(self, cell: str, at: float) -> None:
        self.strays[cell] = at
        for track in self.tracks.values():
            # No hand is this quick: its cell only blinked, and the other magnet is not its own.
            if track.cell and track.origin == cell and 0 <= at - track.left_origin < PASSING:
                self._move(track, cell)
                return

    def _lifted(self, track: Track, cell: str, at: float) -> None:
        earliest = max(self.sensors.down.get(cell, at), track.arrived)
        track.lift(at, earliest)
        track.surely_out = at + CATCH_UP
        if track.leaving:
            track.ruled_out = earliest
        for other in self.tracks.values():
            if other.cell is None or other.name == self.mover:
                continue
            # Its landing may have been this figure's: unseen in an outage, or sliding next door.
            slid = track.name == self.mover and may_adjoin(cell, other.cell)
            if other.arrived > earliest - (EARLY_NEXT_DOOR if slid else 0):
                track.set_out = min(track.set_out, other.arrived)
                self._vacate(other)

    def _flagged(self, cell: str) -> None:
        """A chattering cell keeps the figure that it had, and takes none that was elsewhere."""
        began = self.sensors.chatter.began(cell)
        if track := self._standing_on(cell):
            if cell not in (track.origin, track.due) and began < track.set_out < inf:
                self._vacate(track)
            return
        for track in self.tracks.values():
            blinked_out = track.lifted is not None and track.last == cell
            if blinked_out and (track.origin == cell or track.set_out <= began):
                self._move(track, cell)
                return

    def _reconsider(self, track: Track) -> None:
        """What has happened since a landing may show that it was misread."""
        assert track.cell is not None
        if track.cell not in track.left and self.sensors.silent(track.cell, self._now):
            track.cell, track.lifted = None, self._now  # it never rested there: that was chatter
        elif self._now - track.arrived >= PASSING:
            for other in self.tracks.values():
                if other.origin == track.cell and other.name != self.mover and _slid(track, other):
                    # The other is only back in its place, and this one closed a reed early.
                    track.set_out = other.arrived
                    self._vacate(other)
                    self._vacate(track)
                    return

    def _explain(self) -> None:
        # Each pass seats a figure or reopens the move, so this many are always enough.
        for _ in range(2 * len(self.tracks) + 1 if self.strays else 0):
            reasoning = self._reasoning()
            if found := reasoning.returned():
                self._move(*found)
            elif not (found := reasoning.deduced()):
                return
            elif not self._reopens_move(found[0]):
                self._move(*found)

    def _reasoning(self) -> Reasoning:
        strays = {cell: self.strays[cell] for cell in self.unexplained}
        tracks = self.tracks.values()
        return Reasoning(tracks, strays, self.sensors, self.mover, self._turn_began, self._now)

    def _reopens_move(self, track: Track) -> bool:
        """A supposed quick reply lands on a new cell too: now the order matters, and is unknown."""
        mover = self.tracks.get(self.mover or "")
        if mover is None or mover is track or track.surely_out == -inf:
            return False
        if mover.cell and track.away_at(mover.arrived):
            track.surely_out = -inf
            self._vacate(mover)
            return True
        return False

    def _move(self, track: Track, cell: str) -> None:
        at = self.strays.pop(cell, self._now)
        if track.cell is not None and track.set_out == inf:  # it left unseen
            track.origin, track.set_out = track.cell, at
        self._vacate(track)
        track.land(cell, at)

    def _vacate(self, track: Track) -> None:
        if track.cell in self.sensors.on:
            self.strays[track.cell] = track.arrived
        track.cell = None

    def _standing_on(self, cell: str) -> Track | None:
        return next((track for track in self.tracks.values() if track.cell == cell), None)


def _slid(track: Track, other: Track) -> bool:
    """The other figure seemed to land next to this one, just before this one was lifted."""
    if track.origin is None or other.cell is None or other.cell == other.origin:
        return False
    just_before = 0 < track.set_out - other.arrived <= EARLY_NEXT_DOOR
    return just_before and may_adjoin(track.origin, other.cell)
