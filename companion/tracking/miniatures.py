"""The one comparison of where miniatures should stand with what is sensed.

Whatever makes the two differ, be it a move, a rule, a clumsy elbow or an undo, is handled alike.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from math import inf

from companion.tracking import doubts
from companion.tracking.sight import Answer, Doubt, Errand, Sight
from companion.tracking.track import PASSING, Track
from companion.tracking.tracker import Tracker
from firmware.events import Event

ASK_AFTER = 1.5  # most strays explain themselves sooner
PUT_BACK_AFTER = 2.0  # a shorter absence is a bump or a look at the bands
LOST_AFTER = 5.0
KNOCK_OVER = 3  # so many missing at once are not dead cells
TICKS_SHOWN = 2.0  # how long a finished list of errands stays


class Miniatures:
    def __init__(self, cells: Iterable[str], bad: Iterable[str] = ()) -> None:
        self._cells = frozenset(cells)
        self._tracker = Tracker()
        self._now = self._prompted = self._busy_at = 0.0
        self._misplaced: dict[str, float] = {}  # figures that the rules moved, and when
        self._errands: dict[str, Errand] = {}
        self._waved_off: set[str] = set()  # cells that the players do not want to be asked about
        for cell in bad:
            self.mark_bad(cell)

    def hear(self, event: Event) -> None:
        self._tracker.hear(event)
        self.tick(event.at)

    def tick(self, now: float) -> None:
        self._now = max(now, self._now)
        self._tracker.tick(self._now)
        self._compare()

    def expect(self, places: Mapping[str, str | None], mover: str | None, now: float) -> None:
        """At each new prompt: where each miniature belongs, and who may be placed freely."""
        tracker = self._tracker
        self.tick(now)
        setting_up = mover != tracker.mover and self._mover is not None and not self._mover.due
        places = dict(places) if mover is None else {mover: None, **places}
        for name in tracker.tracks.keys() - places.keys():
            tracker.drop(name)
        for name, place in places.items():
            self._assign(tracker.tracks.setdefault(name, Track(name)), place)
        tracker.turn(mover, self._now)
        if setting_up and (track := self._mover) and track.due is None and track.cell is None:
            # The next figure may have been put down before the last one was confirmed.
            track.set_out = self._prompted
            tracker.tick(self._now)
        self._prompted = self._now
        self._errands = {
            name: errand
            for name, errand in self._errands.items()
            if name in places and not errand.done and errand.target == places[name]
        }
        self._compare()

    def sight(self) -> Sight:
        tracker = self._tracker
        held = [track for track in tracker.tracks.values() if self._in_hand(track)]
        return Sight(
            in_hand=tuple(track.name for track in sorted(held, key=lambda t: t.lifted or 0)),
            landing=self._landing(),
            errands=tuple(self._errands[name] for name in tracker.tracks if name in self._errands),
            doubt=self._doubt(),
            unexplained=frozenset(tracker.unexplained),
            suspect=tracker.suspect,
            bad=frozenset(tracker.sensors.ignored),
            blind=tracker.suspect.union(tracker.sensors.ignored, tracker.sensors.down),
        )

    def resolve(self, answer: Answer) -> None:
        tracker = self._tracker
        if answer.bad:
            self.mark_bad(answer.cell)
        elif answer.figure is None:
            self._waved_off.add(answer.cell)
        elif answer.figure in tracker.tracks and answer.cell in tracker.strays:
            self._misplaced.pop(answer.figure, None)
            tracker.identify(answer.figure, answer.cell)
        self._compare()

    def mark_bad(self, cell: str) -> None:
        if cell in self._cells:
            self._tracker.ignore(cell)
            self._compare()

    def restore(self, cell: str) -> None:
        self._tracker.heed(cell)
        self._compare()

    def standing(self) -> Mapping[str, str]:
        """Where each figure in play stands, as far as is known."""
        return {
            track.name: cell
            for track in self._tracker.tracks.values()
            if (track.due or track is self._mover) and (cell := self._whereabouts(track))
        }

    @property
    def _mover(self) -> Track | None:
        return self._tracker.tracks.get(self._tracker.mover or "")

    def _assign(self, track: Track, place: str | None) -> None:
        if place == track.due:
            return
        track.due = place
        self._misplaced[track.name] = self._now
        if place in self._tracker.unexplained:
            self._tracker.identify(track.name, place)

    def _blind(self, cell: str) -> bool:
        tracker = self._tracker
        return self._senseless(cell) or cell in tracker.sensors.down or cell in tracker.suspect

    def _senseless(self, cell: str | None) -> bool:
        return cell not in self._cells or cell in self._tracker.sensors.ignored

    def _whereabouts(self, track: Track) -> str | None:
        """A figure that is due where we cannot see, and is seen nowhere else, is there."""
        unseen = track.cell is None or self._blind(track.cell)
        if unseen and track is not self._mover and track.due and self._blind(track.due):
            return track.due
        if track.cell is None and track.lifted is None and self._senseless(track.due):
            return track.due
        return track.cell

    def _compare(self) -> None:
        tracker = self._tracker
        for track in tracker.tracks.values():
            track.leaving = track is not self._mover and self._senseless(track.due)
            if track.leaving and track.cell is None:
                track.lifted, track.ruled_out = None, min(track.ruled_out, self._now)
            self._list_errand(track)
        if not all(errand.done for errand in self._errands.values()):
            self._busy_at = self._now
        elif self._now - self._busy_at >= TICKS_SHOWN:
            self._errands.clear()
        if self._waved_off:
            missing = {track.due for track in tracker.tracks.values() if track.cell is None}
            self._waved_off &= tracker.strays.keys() | missing

    def _list_errand(self, track: Track) -> None:
        name, at = track.name, self._whereabouts(track)
        listed = self._errands.get(name)
        if at == track.due or (track.due is None and at is not None and self._blind(at)):
            self._misplaced.pop(name, None)
            if listed and not listed.done:
                self._errands[name] = replace(listed, done=True)
        elif track is self._mover and not self._untouched(track):
            self._errands.pop(name, None)
        elif (listed and not listed.done) or name in self._misplaced or self._astray(track):
            source = at or (listed.source if listed and not listed.done else None)
            self._errands[name] = Errand(name, source, track.due)

    def _untouched(self, track: Track) -> bool:
        """The rules have moved the figure, and nobody has yet moved its miniature."""
        since = self._misplaced.get(track.name)
        if since is not None and (track.lifted is not None or track.arrived > since):
            del self._misplaced[track.name]
        return track.name in self._misplaced

    def _astray(self, track: Track) -> bool:
        if track.cell is not None:
            return self._now - track.arrived >= PASSING
        return track.lifted is None or self._now - track.lifted >= PUT_BACK_AFTER

    def _in_hand(self, track: Track) -> bool:
        return track.cell is None and track.lifted is not None and not self._lost(track)

    def _lost(self, track: Track) -> bool:
        """Missing for long, and since before this prompt."""
        if track.cell is not None or track is self._mover or track.due is None:
            return False
        since = track.ruled_out if track.lifted is None else track.lifted
        return track.ruled_out < inf and self._now - since >= LOST_AFTER

    def _landing(self) -> str | None:
        mover = self._mover
        if mover is None or mover.cell in (None, mover.due) or mover.name in self._misplaced:
            return None
        if mover.cell in self._tracker.sensors.down or self._outage():
            return None
        return None if any(map(self._rivals_mover, self._open_strays())) else mover.cell

    def _outage(self) -> bool:
        """A chip has only just failed. It will likely be back, and may have news."""
        return any(self._now - since < ASK_AFTER for since in self._tracker.sensors.down.values())

    def _rivals_mover(self, cell: str) -> bool:
        """This stray came while the mover was on its way, so it may be the true landing."""
        mover = self._mover
        return bool(mover and mover.due and mover.away_at(self._tracker.strays[cell]))

    def _open_strays(self) -> list[str]:
        return [cell for cell in self._tracker.unexplained if cell not in self._waved_off]

    def _doubt(self) -> Doubt | None:
        tracker = self._tracker
        if self._outage():
            return None
        missing = [
            track
            for track in tracker.tracks.values()
            if track.due and self._whereabouts(track) is None
        ]
        for cell in self._open_strays():
            if self._now - tracker.strays[cell] >= ASK_AFTER:
                return self._ask_about(cell, [track.name for track in missing])
        if len(missing) < KNOCK_OVER:
            taken = {track.cell for track in tracker.tracks.values()} | self._waved_off
            for track in missing:
                if track.due and track.due not in taken and self._lost(track):
                    return doubts.is_it_dead(track.due, track.name)
        return None

    def _ask_about(self, cell: str, missing: list[str]) -> Doubt:
        tracker, mover = self._tracker, self._mover
        due_here = [track.name for track in tracker.tracks.values() if track.due == cell]
        names = [*due_here, *tracker.candidates(cell), *missing]
        # The mover is always an answer: its own cell may be stuck, hiding its lift.
        movers = [mover.name] if mover else []
        if names or (mover and (mover.cell is None or self._rivals_mover(cell))):
            return doubts.who_is_on(cell, list(dict.fromkeys(names + movers)))
        return doubts.is_it_stuck(cell, movers)
