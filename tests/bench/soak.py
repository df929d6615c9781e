"""The full soak: python -m tests.bench.soak [MOVES] [BOARD]"""

import sys
from collections import Counter
from multiprocessing import Pool

from tests.tracking.soak import KINDS, ONE_IN_HAND, Soak

SEEDS = (1, 2, 3, 4)  # a table and a process each
COLUMNS = ("moves", "wrong", "lost", "questions")


def play(board, seed, moves):
    soak = Soak(board, seed)
    return soak.play(moves), soak.faults, soak.now


def main(moves="10000", board="corridor"):
    with Pool(len(SEEDS)) as pool:
        shares = [(board, seed, int(moves) // len(SEEDS)) for seed in SEEDS]
        tables, faults, seconds = zip(*pool.starmap(play, shares), strict=True)
    counts = {kind: sum((table[kind] for table in tables), Counter()) for kind in KINDS}
    print(f"{board}: {sum(seconds) / 3600:.1f} simulated hours")
    print(f"Bus faults: {dict(sum(faults, Counter()))}\n")
    print(f"{'hand':16}" + "".join(f"{column:>10}" for column in COLUMNS))
    for kind in KINDS:
        print(f"{kind:16}" + "".join(f"{counts[kind][column]:10}" for column in COLUMNS))
    mistakes = sum(count["wrong"] + count["lost"] for count in counts.values())
    return bool(mistakes or any(counts[kind]["questions"] for kind in ONE_IN_HAND))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
