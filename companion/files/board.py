"""Board files: which pin of which chip senses which cell."""

import tomllib
from pathlib import Path

from companion.errors import BadInput
from firmware.wiring import PIN_NAMES, Bank, Channel, Chip, Wiring

DEFAULT_BOARD = "corridor"
BUILT_IN = Path(__file__).parent.parent / "boards"


def load_board(name: str) -> Wiring:
    path = BUILT_IN / f"{name}.toml"
    if not path.is_file():
        raise BadInput(f"There is no board called {name}.")
    data = tomllib.loads(path.read_text(encoding="utf-8"))
    chips = []
    for chip in data.get("chip", ()):
        banks = [
            Bank(
                dict(zip(map(PIN_NAMES.index, chip["columns"]), cells, strict=True)),
                PIN_NAMES.index(row),
            )
            for row, cells in chip.get("rows", {}).items()
        ] or [Bank(dict(enumerate(chip["GPA"])) | dict(enumerate(chip["GPB"], 8)))]
        channel = Channel(chip["multiplexer"], chip["channel"]) if "channel" in chip else None
        chips.append(Chip(chip["address"], tuple(banks), channel))
    return Wiring(
        tuple(chips),
        data.get("sensor", "hall"),
        tuple(data.get("interrupt_pins", ())),
        data.get("reset_pin"),
        data.get("buttons", {}),
    )
