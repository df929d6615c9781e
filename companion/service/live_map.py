"""What each cell is doing, with no thought of figures."""

from collections import Counter

from companion.tracking.chatter import Chatter
from firmware.events import Event, Fault, Flicker, Lift, Place, Ready, Recovered


class LiveMap:
    def __init__(self) -> None:
        self.ready = False
        self.occupied: dict[str, float] = {}  # and since when
        self.flickers: Counter[str] = Counter()
        self.faults: dict[str, Fault] = {}  # by chip
        self.now = 0.0
        self._chatter = Chatter()

    @property
    def suspect(self) -> frozenset[str]:
        return frozenset(self._chatter.suspect)

    @property
    def down(self) -> frozenset[str]:
        return frozenset(cell for fault in self.faults.values() for cell in fault.cells)

    def held(self, cell: str, seconds: float) -> bool:
        return cell in self.occupied and self.now - self.occupied[cell] >= seconds

    def hear(self, event: Event) -> None:
        match event:
            case Ready():
                self.ready = True
                self.occupied = dict.fromkeys(event.occupied, event.at)
            case Place():
                self.occupied[event.cell] = event.at
                self._chatter.hear(event)
            case Lift():
                self.occupied.pop(event.cell, None)
                self._chatter.hear(event)
            case Flicker():
                self.flickers[event.cell] += 1
                self._chatter.hear(event)
            case Fault():
                self.faults[event.part] = event
            case Recovered():
                self.faults.pop(event.part, None)

    def tick(self, now: float) -> None:
        self.now = now
        self._chatter.calm(now)
