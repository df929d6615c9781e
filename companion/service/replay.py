"""Runs a trace through the debouncer and the tracker."""

from collections import deque
from math import ceil

from companion.files.trace import Step, Trace
from companion.tracking.tracker import Tracker
from firmware.debounce import Debouncer
from firmware.events import Fault, Recovered

AFTERWARDS_MS = 3000


def replay(trace: Trace, period_ms: int) -> Tracker:
    """Scan the trace's sensors every `period_ms`, until they have been still for a while."""
    tracker = Tracker(trace.figures)
    on = set(trace.figures.values())
    debouncer = Debouncer(frozenset(on))
    steps = deque(trace.steps)
    ms = 0
    while steps or debouncer.pending:
        ms = ms + period_ms if debouncer.pending else ceil(steps[0].ms / period_ms) * period_ms
        while steps and steps[0].ms <= ms:
            _apply(steps.popleft(), on, tracker)
        for change in debouncer.feed(frozenset(on), ms / 1000, ms / 1000):
            tracker.hear(change)
    tracker.tick(((trace.steps[-1].ms if trace.steps else 0) + AFTERWARDS_MS) / 1000)
    return tracker


def _apply(step: Step, on: set[str], tracker: Tracker) -> None:
    at = step.ms / 1000
    match step.kind:
        case "+":
            on.update(step.names)
        case "-":
            on.difference_update(step.names)
        case "turn":
            tracker.turn(step.names[0], at)
        case "fault":
            tracker.hear(Fault(at, "a chip", frozenset(step.names), "as recorded"))
        case "recovered":
            tracker.hear(Recovered(at, "a chip", frozenset(step.names)))
