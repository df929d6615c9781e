"""Scans every chip in turn. Polling is the truth; an interrupt only brings a scan forward."""

from collections.abc import Callable, Iterator
from itertools import cycle
from math import ceil, inf

from firmware.bus import I2C, Bus
from firmware.debounce import EPSILON, SETTLE
from firmware.events import Event, Fault, Ready, Recovered
from firmware.health import Health
from firmware.lines import Lines
from firmware.monitor import Monitor
from firmware.wiring import Channel, Wiring

PERIOD = 0.025
REST_PERIOD = 0.125
AUDIT_ROUND = 0.8  # every chip is checked for a reset this often, a few on each scan
FIRST_RESET, LAST_RESET = 1.5, 60.0  # the wait before the reset line is tried, which doubles


class Scanner:
    def __init__(self, wiring: Wiring, i2c: I2C, lines: Lines, period: float = PERIOD) -> None:
        self.cells = wiring.cells
        self.lines = lines
        self.resting = False
        self.interrupted = False
        self._period = period
        self._bus = Bus(i2c, wiring.chips)
        self._monitors = [Monitor(i2c, chip) for chip in wiring.chips]
        self._channels: dict[Channel | None, list[Monitor]] = {}
        for monitor in self._monitors:
            self._channels.setdefault(monitor.chip.channel, []).append(monitor)
        self._audit_order = cycle(self._monitors)
        self._scanned_at = self._reset_at = -inf
        self._reset_wait = FIRST_RESET
        self._ready = False
        self._early_faults: dict[str, Fault] = {}

    @property
    def due(self) -> float:
        """When the next scan should start."""
        if self.interrupted:
            return self._scanned_at + min(SETTLE, self._period)
        slow = self.resting and self._ready and not self._unsettled()
        return self._scanned_at + (REST_PERIOD if slow else self._period)

    def tick(self, clock: Callable[[], float]) -> Iterator[Event]:
        """Scan, if it is time. A scan takes a while on the wire, so events come as found."""
        now = clock()
        if now < self.due - EPSILON:
            return
        self.interrupted = False
        audited = self._next_audits(now)
        self._scanned_at = now
        self._reset_if_stuck(now)
        events = self._scan(clock, audited)
        if self._ready:
            yield from events
            yield from self.lines.presses(now)
        else:
            yield from self._start_up(events, clock)

    def health(self) -> Health:
        return Health(tuple(each.health() for each in self._monitors), tuple(self.lines.notes))

    def _scan(self, clock: Callable[[], float], audited: set[Monitor]) -> Iterator[Event]:
        for channel, monitors in self._channels.items():
            due = [each for each in monitors if each.retry_at <= self._scanned_at]
            try:
                self._bus.select(channel if due else None)
            except OSError:
                for monitor in due:
                    yield from monitor.fail(clock(), "its multiplexer does not answer")
                continue
            for monitor in due:
                yield from monitor.scan(clock, monitor in audited)

    def _start_up(self, events: Iterator[Event], clock: Callable[[], float]) -> Iterator[Event]:
        """Say nothing until every chip has been read or given up on."""
        for event in events:
            if isinstance(event, Fault):
                self._early_faults[event.part] = event
            elif isinstance(event, Recovered):
                del self._early_faults[event.part]
        if all(monitor.heard_from for monitor in self._monitors):
            self._ready = True
            occupied = (cell for each in self._monitors for cell in each.debouncer.occupied)
            yield Ready(clock(), frozenset(occupied))
            yield from self._early_faults.values()

    def _next_audits(self, now: float) -> set[Monitor]:
        share = min(now - self._scanned_at, REST_PERIOD) / AUDIT_ROUND
        return {next(self._audit_order) for _ in range(ceil(share * len(self._monitors)))}

    def _unsettled(self) -> bool:
        return self.lines.pressing or any(each.debouncer.pending for each in self._monitors)

    def _reset_if_stuck(self, now: float) -> None:
        """The reset line reaches every chip, so it is the last resort, and is used ever less."""
        down = [each.down_since for each in self._monitors if each.down_since is not None]
        if not down:
            self._reset_wait = FIRST_RESET
            return
        if max(down) > self._reset_at:  # a new failure does not wait on an old, hopeless one
            self._reset_wait = FIRST_RESET
        since = max(min((at for at in down if at > self._reset_at), default=-inf), self._reset_at)
        if now - since >= self._reset_wait and self.lines.pulse_reset():
            self._reset_at = now
            self._reset_wait = min(2 * self._reset_wait, LAST_RESET)
            for monitor in self._monitors:
                monitor.start_over()
