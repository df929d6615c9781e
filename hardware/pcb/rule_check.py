"""KiCad's electrical and design rule checks, and its comparison of board with schematic."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

from hardware.pcb import kicad

# These say only that the installed libraries are another release than the one that drew the board.
OTHER_RELEASE = {"lib_symbol_mismatch", "lib_footprint_mismatch"}


def faults(stem: Path) -> list[str]:
    """Every error and warning, even one that the project excludes."""
    with TemporaryDirectory() as scratch:
        report = Path(scratch, "report.json")
        options = "--severity-all --format json -o"
        kicad.cli(f"sch erc {options}", report, stem.with_suffix(".kicad_sch"))
        found = [
            v for page in json.loads(report.read_bytes())["sheets"] for v in page["violations"]
        ]
        kicad.cli(f"pcb drc --schematic-parity {options}", report, stem.with_suffix(".kicad_pcb"))
        board = json.loads(report.read_bytes())
    found += board["violations"] + board["unconnected_items"] + board["schematic_parity"]
    return [
        f"{fault['description']}: " + "; ".join(item["description"] for item in fault["items"])
        for fault in found
        if fault["type"] not in OTHER_RELEASE
    ]
