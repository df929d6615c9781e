"""Parts lists, counted from the schematics. This needs no KiCad."""

import csv
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from hardware.pcb import kicad, parts
from hardware.pcb.parts import Item
from hardware.pcb.wiring import FACES, LEAD, TILES_PER_FACE


class Line(NamedTuple):
    value: str
    footprint: str
    manufacturer: str
    number: str


def bought(schematic: Path) -> dict[Line, list[str]]:
    """The references of each kind of part that is fitted."""
    lines = defaultdict(list)
    for symbol in kicad.read(schematic).all("symbol"):
        fields = defaultdict(str, {f.name: f.words[1] for f in symbol.all("property")})
        left_off = any(mark.name == "yes" for mark in symbol.all("dnp"))
        if symbol["in_bom"].name == "yes" and fields["Footprint"] and not left_off:
            package = fields["Footprint"].split(":")[-1]
            line = Line(fields["Value"], package, fields["Manufacturer"], fields["MPN"])
            lines[line].append(fields["Reference"])
    return {line: sorted(refs, key=lambda ref: (len(ref), ref)) for line, refs in lines.items()}


def write_for_assembly(schematic: Path, target: Path) -> None:
    rows = [(",".join(refs), len(refs), *line) for line, refs in bought(schematic).items()]
    heading = "Designator", "Quantity", "Comment", "Footprint", "Manufacturer", "MPN"
    write_csv(target, [heading, *sorted(rows)])


def quantities(root: Path) -> dict[str, Counter[Item]]:
    """One tile, one face with its leads, the hub, and the whole corridor."""
    tile = _on_board(root, "tile") + Counter([parts.TILE_BOARD])
    hub = _on_board(root, "hub") + Counter({parts.HUB_BOARD: 1, parts.STANDOFF: 4, parts.BUTTON: 3})
    leads = {
        parts.PLUG: 2 * TILES_PER_FACE,
        parts.SHORT_WIRE: len(LEAD) * (TILES_PER_FACE - 1),
        parts.LONG_WIRE: len(LEAD),
    }
    face = _times(tile, TILES_PER_FACE) + Counter(leads)
    return {"tile": tile, "face": face, "hub": hub, "corridor": _times(face, len(FACES)) + hub}


def write_for_buying(root: Path) -> None:
    builds = quantities(root)
    heading = ["Part", "Manufacturer", "MPN", *(f"Quantity, {build}" for build in builds)]
    heading += [f"USD, {what}, {end}" for what in ("each", *builds) for end in ("low", "high")]
    rows: list[Sequence[object]] = [heading]
    for item in builds["corridor"]:
        counts = [build[item] for build in builds.values()]
        costs = [cost for n in (1, *counts) for cost in _cost(Counter({item: n}))]
        rows.append([item.description, item.manufacturer, item.number, *counts, *costs])
    totals = [cost for build in builds.values() for cost in _cost(build)]
    rows.append(["Estimated total", *[""] * (len(heading) - len(totals) - 1), *totals])
    write_csv(root / "parts.csv", rows)


def write_csv(target: Path, rows: Iterable[Sequence[object]]) -> None:
    with target.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, lineterminator="\n").writerows(rows)


def _on_board(root: Path, name: str) -> Counter[Item]:
    counts: Counter[Item] = Counter()
    for line, refs in bought(root / name / f"{name}.kicad_sch").items():
        # A part added in KiCad is listed though we have no price for it.
        unpriced = Item(f"{line.value} (not priced)", line.manufacturer, line.number, 0, 0)
        counts[parts.ON_BOARDS.get(line.number, unpriced)] += len(refs)
    return counts


def _times(counts: Counter[Item], factor: int) -> Counter[Item]:
    return Counter({item: count * factor for item, count in counts.items()})


def _cost(counts: Counter[Item]) -> tuple[str, str]:
    low = sum(item.low * count for item, count in counts.items())
    high = sum(item.high * count for item, count in counts.items())
    return f"{low:.2f}", f"{high:.2f}"
