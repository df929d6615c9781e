"""The full soak: python -m tests.bench.soak [MOVES] [BOARD] [SEED]"""

import sys

from tests.tracking.soak import KINDS, ONE_IN_HAND, Soak

COLUMNS = ("moves", "wrong", "lost", "questions")


def main(moves="10000", board="corridor", seed="1"):
    soak = Soak(board, int(seed))
    counts = soak.play(int(moves))
    print(f"{board}, seed {seed}: {soak.now / 3600:.1f} simulated hours")
    print(f"Bus faults: {dict(soak.faults)}\n")
    print(f"{'hand':16}" + "".join(f"{column:>10}" for column in COLUMNS))
    for kind in KINDS:
        print(f"{kind:16}" + "".join(f"{counts[kind][column]:10}" for column in COLUMNS))
    mistakes = sum(count["wrong"] + count["lost"] for count in counts.values())
    return bool(mistakes or any(counts[kind]["questions"] for kind in ONE_IN_HAND))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
