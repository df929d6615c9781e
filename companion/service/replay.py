"""Runs a trace through the debouncer and the tracker."""

from collections import deque
from math import ceil

from companion.files.trace import Step, Trace
from companion.tracking.tracker import Tracker
from firmware.debounce import EPSILON, Debouncer
from firmware.events import Fault, Recovered

PERIOD_MS = 1  # far quicker than a board's scan, so that every edge is seen
AFTERWARDS_MS = 3000


def replay(trace: Trace, period_ms: int = PERIOD_MS) -> Tracker:
    """Scan the trace's sensors every `period_ms`, until they have been still for a while."""
    tracker = Tracker(trace.figures)
    on = set(trace.figures.values())
    debouncer = Debouncer(frozenset(on))
    steps = deque(trace.steps)
    # A turn waits for the changes written before it, which debounce reports a little late.
    turns: deque[tuple[str, set[str]]] = deque()
    ms = 0
    while steps or debouncer.pending:
        ms = ms + period_ms if debouncer.pending else ceil(steps[0].ms / period_ms) * period_ms
        while steps and steps[0].ms <= ms:
            step = steps.popleft()
            if step.kind != "turn":
                _apply(step, on, tracker)
            elif (unsettled := on ^ debouncer.occupied) or turns:
                turns.append((step.names[0], unsettled))
            else:
                tracker.turn(step.names[0], step.ms / 1000)
        for change in debouncer.feed(frozenset(on), ms / 1000, ms / 1000):
            tracker.hear(change)
        while turns and turns[0][1].isdisjoint(debouncer.pending):
            tracker.turn(turns.popleft()[0], ms / 1000 + EPSILON)
    tracker.tick(((trace.steps[-1].ms if trace.steps else 0) + AFTERWARDS_MS) / 1000)
    return tracker


def _apply(step: Step, on: set[str], tracker: Tracker) -> None:
    at = step.ms / 1000
    match step.kind:
        case "+":
            on.update(step.names)
        case "-":
            on.difference_update(step.names)
        case "fault":
            tracker.hear(Fault(at, "a chip", frozenset(step.names), "as recorded"))
        case "recovered":
            tracker.hear(Recovered(at, "a chip", frozenset(step.names)))
