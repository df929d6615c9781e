"""Watches one chip: reads it, distrusts it, and brings it back when it fails."""

import errno
from collections.abc import Callable
from math import inf

from firmware.bus import I2C
from firmware.debounce import Debouncer
from firmware.events import Event, Fault, Recovered
from firmware.expander import Expander, Reading
from firmware.health import ChipHealth
from firmware.wiring import Chip

FAILURES_TO_FAULT = 3  # fewer in a row are only counted
RETRY = 0.1  # a failing call can be slow, so a chip that is down is not tried on every scan


class Monitor:
    def __init__(self, i2c: I2C, chip: Chip) -> None:
        self.chip = chip
        self.debouncer = Debouncer()
        self.heard_from = False  # it has been read, or given up on
        self.down_since: float | None = None
        self.retry_at = -inf
        self._expander = Expander(i2c, chip)
        self._configured = False
        self._settled: Reading | None = None
        self._failures = self._errors = self._resets = 0

    def scan(self, clock: Callable[[], float], audit: bool) -> list[Event]:
        """Read the chip. With `audit`, look for a reset even if no cell has changed."""
        expander = self._expander
        try:
            if not self._configured:
                expander.configure()
                self._configured = True
            began = clock()
            reading = expander.read()
            if reading == self._settled and not (audit and expander.was_reset()):
                return []
            ended = clock()
            # Checked after the reading, so that no reset can slip in between the two.
            if not expander.is_configured():
                self._resets += 1
                self.start_over()
                return self._fault(ended, "it lost its settings")
        except OSError as error:
            return self.fail(clock(), _describe(error))
        return self._accept(reading, began, ended)

    def fail(self, now: float, reason: str) -> list[Event]:
        self._errors += 1
        self._failures += 1
        self._settled = None
        if self._failures < FAILURES_TO_FAULT:
            return []
        self.start_over()
        self.retry_at = now + RETRY
        return self._fault(now, reason)

    def start_over(self) -> None:
        self._configured = False
        self._settled = None
        self.debouncer.pending.clear()

    def health(self) -> ChipHealth:
        up = self.down_since is None
        return ChipHealth(self.chip.name, self.chip.cells, up, self._errors, self._resets)

    def _accept(self, reading: Reading, began: float, ended: float) -> list[Event]:
        events: list[Event] = []
        self._failures = 0
        if self.down_since is not None:
            self.down_since = None
            events.append(Recovered(ended, self.chip.name, self.chip.cells))
        sensed = self._expander.cells(reading)
        if not self.heard_from:
            self.heard_from = True
            self.debouncer = Debouncer(sensed)
        events += self.debouncer.feed(sensed, began, ended)
        self._settled = None if self.debouncer.pending else reading
        return events

    def _fault(self, now: float, reason: str) -> list[Event]:
        if self.down_since is not None:
            return []
        self.heard_from = True
        self.down_since = now
        return [Fault(now, self.chip.name, self.chip.cells, reason)]


def _describe(error: OSError) -> str:
    # Linux reports a missing acknowledgement as 121 (EREMOTEIO) or ENXIO, by the adapter.
    if error.errno in (121, errno.ENXIO):
        return "it does not answer"
    return f"bus error: {error.strerror or error}"
