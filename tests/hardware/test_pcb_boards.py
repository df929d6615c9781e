"""What the committed boards and their files for makers must hold, beyond KiCad's own rules."""

import csv
import math
import re
import shutil
import zipfile

import pytest
from click.testing import CliRunner

from hardware.pcb import drift, parts_list
from hardware.pcb.__main__ import main
from hardware.pcb.geometry import track_through
from hardware.pcb.sexpr import Node, Quoted, parse
from tests.hardware.pcb_reading import HARDWARE, board


def gerber(name, ending):
    with zipfile.ZipFile(HARDWARE / name / f"{name}-gerbers.zip") as archive:
        return archive.read(f"{name}-{ending}").decode()


def table(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8").splitlines()))


def test_tiles_butt_together_on_the_inch_pitch():
    assert board("tile").size == pytest.approx((6 * 25.4, 4 * 25.4))


def test_the_side_toward_the_steel_has_no_part_pin_or_bare_copper():
    footprints = board("tile").tree.all("footprint")
    assert {footprint["layer"].name for footprint in footprints} == {"F.Cu"}
    assert {pad.words[1] for f in footprints for pad in f.all("pad")} == {"smd"}
    opening = re.compile(r"D0[13]\*")
    assert opening.search(gerber("tile", "F_Mask.gts"))
    assert not opening.search(gerber("tile", "B_Mask.gbs"))


def test_a_lead_carries_the_same_wire_at_every_socket():
    tile = board("tile")
    sockets = tile.valued("PH 6") + board("hub").valued("PH 6")
    assert len(sockets) == 6
    for socket in sockets:
        wires = [re.sub(r"[/~{}+]|_.$", "", socket.net(pin)) for pin in range(1, 7)]
        assert wires == ["3V3", "SDA", "GND", "SCL", "INT", "RESET"]
    for chip in tile.valued("MCP23017"):
        wired = [chip.net(pin) for pin in (9, 13, 10, 12, 18)]
        assert wired == [tile.parts["J1"].net(pin) for pin in (1, 2, 3, 4, 6)]


def test_sensors_and_regulator_are_powered_on_their_data_sheet_pins():
    assert {(s.net(1), s.net(3)) for s in board("tile").valued("DRV5032DU")} == {("+3V3", "GND")}
    hub = board("hub")
    pi, (regulator,), (multiplexer,) = (
        hub.parts["J1"],
        *map(hub.valued, ("AP2112K-3.3", "TCA9548A")),
    )
    assert [regulator.net(pin) for pin in (1, 2, 3, 5)] == [pi.net(2), "GND", pi.net(1), "+3V3"]
    assert (multiplexer.net(24), multiplexer.net(12), pi.net(6)) == ("+3V3", "GND", "GND")
    assert pi.net(1) != "+3V3"


def test_an_expander_can_only_pull_the_shared_interrupt_low():
    tile = board("tile")
    (diodes,) = tile.valued("BAT54A")
    assert diodes.net(3) == tile.parts["J1"].net(5)
    assert {diodes.net(1), diodes.net(2)} == {chip.net(20) for chip in tile.valued("MCP23017")}


def test_the_hub_pulls_up_every_line_of_a_lead():
    hub = board("hub")
    for socket in hub.valued("PH 6"):
        assert [len(hub.pulls(socket.net(pin), "+3V3")) for pin in (2, 4, 5, 6)] == [1] * 4


def test_reset_idles_high_against_the_pull_down_of_a_pi_that_is_starting():
    hub = board("hub")
    (value,) = hub.pulls(hub.parts["J2"].net(6), "+3V3")
    strongest_pull_down, least_high = 33, 0.8  # In kilohms, and as a share of the supply.
    assert strongest_pull_down / (strongest_pull_down + float(value[:-1])) > least_high


def test_the_hub_fits_a_pi():
    hub = board("hub")
    holes = {hole.at for hole in hub.valued("M2.5")}
    assert holes == {(3.5, 3.5), (61.5, 3.5), (3.5, 52.5), (61.5, 52.5)}
    header = hub.parts["J1"]
    assert header.layer == "B.Cu"
    corners = [header.pads[pin].at for pin in ("1", "2", "40")]
    assert corners == [(8.37, 4.77), (8.37, 2.23), (56.63, 2.23)]


@pytest.mark.parametrize("name", ["tile", "hub"])
def test_gerbers_placement_and_parts_are_those_of_the_board(name):
    pcb = board(name)
    height = pcb.size[1]
    flashes = re.findall(r"X(\d+)Y(\d+)D03", gerber(name, "F_Cu.gtl"))
    plotted = {(int(x), int(y)) for x, y in flashes}
    pads = [pad.at for pad in pcb.pads if pad.number]
    assert {(round(x * 1e6), round((height - y) * 1e6)) for x, y in pads} <= plotted
    drilled = re.findall(r"X([\d.]+)Y([\d.]+)", gerber(name, "PTH.drl"))
    assert len(drilled) >= len(pcb.tree.all("via"))
    for x, y in drilled:
        assert min(math.dist((float(x) * 1e6, float(y) * 1e6), at) for at in plotted) < 1000
    listed = table(HARDWARE / name / f"{name}-bom.csv")
    values = {ref: row["Comment"] for row in listed for ref in row["Designator"].split(",")}
    fitted = [part for part in pcb.parts.values() if not re.match("JP|FID|H", part.ref)]
    assert values == {part.ref: part.value for part in fitted}
    assert all(row["MPN"] for row in listed)
    places = table(HARDWARE / name / f"{name}-placement.csv")
    through_hole = {ref for ref in values if name == "hub" and ref.startswith("J")}
    assert {row["Designator"] for row in places} == values.keys() - through_hole
    for row in places:
        at = float(row["Mid X"]), height - float(row["Mid Y"])
        assert at == pytest.approx(pcb.parts[row["Designator"]].at, abs=0.001)


@pytest.fixture
def copy(tmp_path):
    for name in "tile", "hub":
        shutil.copytree(HARDWARE / name, tmp_path / name)
    return tmp_path


def test_the_parts_list_is_current_and_the_manual_quotes_it(copy):
    parts_list.write_for_buying(copy)
    *items, total = table(copy / "parts.csv")
    assert [*items, total] == table(HARDWARE / "parts.csv")
    (sensor,) = [row for row in items if row["MPN"] == "DRV5032DUDBZR"]
    assert [sensor[f"Quantity, {b}"] for b in ("tile", "face", "corridor")] == ["24", "96", "384"]
    assert all(float(row["USD, each, low"]) > 0 for row in items)
    manual = (HARDWARE.parent / "docs/electronics.md").read_text(encoding="utf-8")
    for build in "tile", "face", "hub", "corridor":
        low, high = (float(total[f"USD, {build}, {end}"]) for end in ("low", "high"))
        assert f"${low:.0f}-{high:.0f}" in manual


def test_a_part_changed_in_kicad_is_listed_as_unpriced(copy):
    schematic = copy / "tile/tile.kicad_sch"
    schematic.write_text(schematic.read_text().replace("BAT54A-7-F", "BAT54A,215"))
    parts_list.write_for_buying(copy)
    (row,) = [row for row in table(copy / "parts.csv") if row["MPN"] == "BAT54A,215"]
    assert (row["Part"], row["Quantity, corridor"]) == ("BAT54A (not priced)", "16")


def test_stale_files_are_noticed(copy):
    kept, edited = HARDWARE / "hub", copy / "hub"
    pcb = edited / "hub.kicad_pcb"
    assert drift.in_exports(kept, edited) + drift.in_board(kept / pcb.name, pcb) == []
    pcb.write_text(pcb.read_text().replace("(width 0.8)", "(width 0.9)"))
    assert drift.in_board(kept / pcb.name, pcb)
    with zipfile.ZipFile(edited / "hub-gerbers.zip", "a") as archive:
        archive.writestr("hub-In1_Cu.g1", "")
    assert drift.in_exports(kept, edited) == ["hub-gerbers.zip does not match the KiCad project"]


def test_without_kicad_the_build_says_how_to_get_it(tmp_path):
    result = CliRunner().invoke(main, ["--folder", str(tmp_path), "build"], env={"PATH": ""})
    assert result.exit_code == 1
    assert "Install KiCad 9" in result.output
    assert not list(tmp_path.iterdir())


def test_text_survives_the_file_syntax():
    awkward = 'a "quote", a (bracket), a \\ and a\nsecond line'
    assert parse(Node("text", Quoted(awkward), Node("at", 1.5, -0.0)).text()).name == awkward


def test_tracks_turn_by_45_degrees():
    assert track_through([(0, 0), (0, 4), (6, 4)], mitre=1) == [(0, 0), (0, 3), (1, 4), (6, 4)]
    assert track_through([(0, 0), (5, 2)], mitre=1) == [(0, 0), (3, 0), (5, 2)]
