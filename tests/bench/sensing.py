"""Bus bytes, latency and processor for the simulated corridor: python -m tests.bench.sensing

Latency and processor are measured in real time, with the scanner on its thread and each bus call
taking its time on a 100 kHz wire. The processor figures include the simulated chips themselves.
"""

import time
from contextlib import closing
from random import Random
from statistics import median, quantiles

from companion.cli.rig import open_rig
from companion.tracking.miniatures import Miniatures

LEAST_BYTES = 32 * 5 + 4 * 2
FRAME = 1 / 60
CHANGES = 300
IDLE = 5.0


def bytes_per_scan(resting):
    rig = open_rig("corridor", sim=True, threaded=False)
    rig.board.rest(resting)
    sizes = []
    for step in range(400):
        before = rig.table.bus.bytes
        rig.board.poll(step * 0.025)
        sizes.append(rig.table.bus.bytes - before)
    return max(sizes[10:])


def latencies(rig):
    """From a sensor's output changing to the 60 Hz frame whose Sight shows it."""
    random, cells = Random(1), sorted(rig.board.cells)
    miniatures = Miniatures(cells)
    rig.table.pins.stuck = False  # unplugged
    for change in range(CHANGES):
        if change % 2 == 0:
            cell = random.choice(cells)
        phase = random.uniform(0, FRAME)
        time.sleep(random.uniform(0.01, 0.04))
        began = time.monotonic()
        with rig.table.bus.lock:
            rig.table.bus.expanders[rig.table.chip_of(cell)].sense(cell, change % 2 == 0)
        while (cell in miniatures.sight().unexplained) != (change % 2 == 0):
            time.sleep(phase)
            phase = FRAME
            for event in rig.board.poll(time.monotonic()):
                miniatures.hear(event)
        yield 1000 * (time.monotonic() - began)


def processor(rig, resting):
    rig.board.rest(resting)
    began = time.process_time()
    time.sleep(IDLE)
    return 100 * (time.process_time() - began) / IDLE


def main():
    for resting, state in ((False, "in play"), (True, "at rest")):
        most = bytes_per_scan(resting)
        print(f"Quiet scan, {state}: {most} bytes, {most / LEAST_BYTES:.2f} x least (target 1.2)")
    rig = open_rig("corridor", sim=True, threaded=True)
    with closing(rig.board):
        time.sleep(1)
        times = list(latencies(rig))
        slowest = quantiles(times, n=100, method="inclusive")[98]
        print(f"Latency: median {median(times):.0f} ms, 99% {slowest:.0f} ms (target 80)")
        print(f"Scanning, in play: {processor(rig, False):.1f}% of a core (target 10)")
        print(f"Scanning, at rest: {processor(rig, True):.1f}% of a core (target 3)")


if __name__ == "__main__":
    main()
