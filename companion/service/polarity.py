"""Which way up is this magnet? A hall sensor answers to one pole, so ask before gluing."""

from typing import Literal

from companion.service.live_map import LiveMap
from companion.tracking.cells import cell_order, may_adjoin
from firmware.events import Event, Lift, Place
from firmware.wiring import Wiring

STEADY = 0.5


class PolarityCheck:
    """Goes on for one magnet after another."""

    def __init__(self, wiring: Wiring) -> None:
        self.map = LiveMap()
        self.cell: str | None = None  # where to put the magnet
        self.verdict: Literal["right", "wrong"] | None = None
        self._cells = sorted(wiring.cells, key=cell_order)
        self._either_pole = wiring.sensor == "reed"
        self._tripped: set[str] = set()

    @property
    def prompt(self) -> str:
        if self._either_pole:
            return "Reed switches answer to either pole, so any way up will do."
        if self.cell is None:
            return "Waiting for an empty cell that works."
        if self.verdict == "right":
            return "Right way up: glue it with this face to the board. Then try the next."
        if self.verdict == "wrong":
            return f"Wrong way up: turn it over, and put it on {self.cell} again."
        return f"Put a magnet in the middle of {self.cell}. If nothing happens, turn it over."

    def hear(self, event: Event) -> None:
        self.map.hear(event)
        if isinstance(event, Place):
            self._tripped.add(event.cell)
        elif isinstance(event, Lift):
            self._tripped.discard(event.cell)

    def tick(self, now: float) -> None:
        self.map.tick(now)
        if self.map.ready and (self.cell is None or self.cell in self.map.down):
            unfit = self.map.down.union(self.map.occupied)
            self.cell = next((cell for cell in self._cells if cell not in unfit), None)
        steady = [cell for cell in self._tripped if self.map.held(cell, STEADY)]
        if self.cell in steady:
            self.verdict = "right"
        elif self.cell and any(may_adjoin(self.cell, cell) for cell in steady):
            self.verdict = "wrong"  # its field comes back down beside it, with the right sign
        else:
            self.verdict = None
