"""Who stands where. Sensors give no names, so this reasons from the order of lifts and landings.

A magnet that belongs to no figure yet is a *stray*. After every change, each stray goes to the one
figure that can have made it. Where there are several, or none, it stays a stray: we never guess.
"""

from collections.abc import Callable, Mapping
from math import inf

from companion.tracking.cells import may_adjoin
from companion.tracking.chatter import Chatter
from companion.tracking.track import PASSING, RESTING, Track
from firmware.events import Event, Fault, Flicker, Lift, Place, Ready, Recovered

# A landing can be reported before its lift: sensors sample out of step, and a reed holds on to a
# magnet that has already closed its neighbour.
EARLY, EARLY_NEXT_DOOR = 0.15, 0.6
FAULT_DELAY = 0.2  # a chip has been failing for up to this long when it is reported
CATCH_UP = 0.12  # after it recovers, what it missed comes in within this time


class Tracker:
    def __init__(self, figures: Mapping[str, str] | None = None) -> None:
        self.tracks = {name: Track(name, cell) for name, cell in (figures or {}).items()}
        self.mover: str | None = None
        self.ignored: set[str] = set()
        self.down: dict[str, float] = {}  # cells on a failed chip, and since when
        self.strays: dict[str, float] = {}  # and when each came
        self.candidates: dict[str, list[str]] = {}  # who may be on a stray's cell
        self._on = set((figures or {}).values())
        self._chatter = Chatter()
        self._recovering: dict[str, float] = {}
        self._maybe_since: dict[str, float] = {}  # how early each cell's magnet may have come
        self._now = self._turn_began = -inf

    @property
    def figures(self) -> dict[str, str | None]:
        return {name: track.cell for name, track in self.tracks.items()}

    @property
    def suspect(self) -> frozenset[str]:
        return frozenset(self._chatter.suspect - self.ignored)

    @property
    def unexplained(self) -> list[str]:
        """Strays that can be believed, oldest first."""
        believed = (cell for cell in self.strays if not self._unreliable(cell))
        return sorted(believed, key=self.strays.__getitem__)

    def hear(self, event: Event) -> None:
        self.tick(event.at)
        match event:
            case Ready():
                self._start(event)
            case Place() | Lift() | Flicker():
                self._change(event)
            case Fault():
                for cell in event.cells:
                    self._recovering.pop(cell, None)
                    self.down.setdefault(cell, event.at - FAULT_DELAY)
            case Recovered():
                self._recovering |= dict.fromkeys(event.cells, event.at + CATCH_UP)
        self._explain()

    def tick(self, now: float) -> None:
        self._now = now = max(now, self._now)
        for cell in [cell for cell, until in self._recovering.items() if until <= now]:
            del self._recovering[cell]
            self.down.pop(cell, None)
        for cell in self._chatter.calm(now):
            self._believe(cell)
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
        self.ignored.add(cell)
        self.strays.pop(cell, None)
        if track := self._standing_on(cell):
            track.cell = None
            if track.name == self.mover:
                track.set_out = min(track.set_out, self._now)
        self._explain()

    def heed(self, cell: str) -> None:
        if cell in self.ignored:
            self.ignored.remove(cell)
            self._believe(cell)
            self._explain()

    # What the sensors say

    def _start(self, ready: Ready) -> None:
        changed, self._on = self._on ^ ready.occupied, set(ready.occupied)
        self.down.clear()
        for cell in sorted(changed - self.ignored):
            self._believe(cell)

    def _believe(self, cell: str) -> None:
        """Take the cell as it is now, not knowing how it came to be so."""
        track = self._standing_on(cell)
        if cell not in self._on:
            self.strays.pop(cell, None)
            if track:
                track.lift(self._now, self._now)
        elif track is None and cell not in self.ignored:
            self.strays.setdefault(cell, -inf)

    def _change(self, event: Place | Lift | Flicker) -> None:
        cell, at = event.cell, event.at
        was_suspect = cell in self._chatter.suspect
        if isinstance(event, Flicker):
            self._chatter.flickered(cell, at)
        else:
            self._chatter.changed(cell, at)
            (self._on.add if isinstance(event, Place) else self._on.discard)(cell)
        if cell in self.ignored:
            return
        if isinstance(event, Place):
            self._placed(cell, at)
        elif isinstance(event, Lift):
            self.strays.pop(cell, None)
            if not was_suspect:
                self._lifted(cell, at)
        if cell in self._chatter.suspect and not was_suspect:
            self._flagged(cell)

    def _placed(self, cell: str, at: float) -> None:
        if self._standing_on(cell):
            return
        self.strays[cell] = at
        self._maybe_since[cell] = self.down.get(cell, at)
        for track in self.tracks.values():
            # No hand is this quick: its cell only blinked, and the other magnet is not its own.
            if track.cell and track.origin == cell and 0 <= at - track.set_out < PASSING:
                self._move(track, cell)

    def _lifted(self, cell: str, at: float) -> None:
        track = self._standing_on(cell)
        if track is None:
            return
        earliest = max(self.down.get(cell, at), track.arrived)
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
        began = self._chatter.began(cell)
        if track := self._standing_on(cell):
            if cell not in (track.origin, track.due) and began < track.set_out < inf:
                self._vacate(track)
            return
        for track in self.tracks.values():
            if track.cell is None and self._blinked_out(track, cell, began):
                self._move(track, cell)
                return

    def _blinked_out(self, track: Track, cell: str, began: float) -> bool:
        if track.lifted is None or track.last != cell:
            return False
        return track.origin == cell or track.set_out <= began

    # What follows from it

    def _explain(self) -> None:
        # Each pass seats a figure or reopens the move, so this many are always enough.
        for _ in range(2 * len(self.tracks) + 1 if self.strays else 0):
            if found := self._returned():
                self._move(*found)
            elif not (found := self._deduced()):
                break
            elif not self._reopens_move(found[0]):
                self._move(*found)
        if not self.strays:
            self.candidates = {}

    def _returned(self) -> tuple[Track, str] | None:
        """A magnet on a cell where a missing figure is due, or which it left, is that figure."""
        for cell in self.unexplained:
            for track in self.tracks.values():
                if track.due == cell and (track.cell is None or self._unreliable(track.cell)):
                    return track, cell
            leavers = [
                track
                for track in self.tracks.values()
                if track.cell is None and track.left.get(cell, inf) <= self.strays[cell]
            ]
            if self._away(cell):  # a figure on the move may well take a casualty's place
                leavers = [track for track in leavers if not track.leaving]
            if leavers:
                return max(leavers, key=lambda track: track.left[cell]), cell
        return None

    def _deduced(self) -> tuple[Track, str] | None:
        """Strays in order of age. Once n of them share n candidates, those are used up."""
        self.candidates = {}
        used: set[str] = set()
        sharing = 0
        for cell in self.unexplained:
            away = [track for track in self._away(cell) if track.name not in used]
            names = [track.name for track in self._mover_first(away, cell)]
            if names:
                sharing += 1
                if sharing >= len(names) > 1:
                    used.update(names)
                    sharing = 0
            else:
                names = [track.name for track in self._long_shots(cell) if track.name not in used]
            self.candidates[cell] = names
        sole = [(names[0], cell) for cell, names in self.candidates.items() if len(names) == 1]
        for name, cell in sole:
            track = self.tracks[name]
            if sum(name == other for other, _ in sole) == 1 and not self._holds(track):
                return track, cell
        return None

    def _mover_first(self, away: list[Track], cell: str) -> list[Track]:
        """A lift that comes in together with the mover's landing is taken for a quick reply."""
        at = self._maybe_since.get(cell, self.strays[cell])
        rest = [track for track in away if track.name == self.mover or track.surely_out < at]
        return rest if [track.name for track in rest] == [self.mover] else away

    def _reopens_move(self, track: Track) -> bool:
        """If that figure then lands on a new cell too, the order matters, and it is not known."""
        mover = self.tracks.get(self.mover or "")
        if mover is None or mover is track or track.surely_out == -inf:
            return False
        if mover.cell and track.away_at(mover.arrived):
            track.surely_out = -inf
            self._vacate(mover)
            return True
        return False

    def _away(self, cell: str) -> list[Track]:
        """Figures that were off the table when this stray came."""
        at = self.strays[cell]

        def away(track: Track) -> bool:
            if track.cell is None or track.just_back(self._now):
                return track.away_at(at)
            if track.name != self.mover:
                return False
            if track.cell in self._chatter.suspect:  # we would not have seen the mover leave
                return max(self._turn_began, track.arrived) <= at
            return self.down.get(track.cell, inf) <= at

        return self._who(away)

    def _long_shots(self, cell: str) -> list[Track]:
        """Failing those: one whose lift came late, or whose own cell cannot be believed."""
        at = self.strays[cell]

        def possible(track: Track) -> bool:
            if track.cell is None:
                near = track.origin is not None and may_adjoin(track.origin, cell)
                early = EARLY_NEXT_DOOR if near else EARLY
                return track.lifted is not None and 0 < track.set_out - at <= early
            if track.cell not in self._chatter.suspect:
                return False
            if track.cell not in (track.origin, track.due) and track.away_at(at):
                return True
            gone = self._chatter.steady_for(track.cell, self._now)
            silent = track.cell not in self._on and gone >= RESTING
            return silent and at >= self._now - gone - EARLY_NEXT_DOOR

        return self._who(possible)

    def _holds(self, track: Track) -> bool:
        """It is sensed on a cell that we have no cause to doubt."""
        cell = track.cell
        return cell is not None and cell not in self.down and cell not in self._chatter.suspect

    def _unreliable(self, cell: str) -> bool:
        if cell in self._chatter.suspect:
            return self._chatter.steady_for(cell, self._now) < RESTING
        return cell in self.down

    def _move(self, track: Track, cell: str) -> None:
        at = self.strays.pop(cell, self._now)
        if track.cell is not None and track.set_out == inf:  # it left unseen
            track.origin, track.set_out = track.cell, at
        self._vacate(track)
        track.land(cell, at)

    def _vacate(self, track: Track) -> None:
        if track.cell in self._on:
            self.strays[track.cell] = track.arrived
        track.cell = None

    def _standing_on(self, cell: str) -> Track | None:
        return next((track for track in self.tracks.values() if track.cell == cell), None)

    def _who(self, test: Callable[[Track], bool]) -> list[Track]:
        return [track for track in self.tracks.values() if test(track)]
