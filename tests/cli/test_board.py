"""`handhold board`, with simulated wires put in the place of Blinka's and gpiozero's own."""

import json
import sys
from types import SimpleNamespace

import gpiozero
import pytest
from click.testing import CliRunner

from companion.cli.main import handhold
from companion.cli.rig import NoBoard, open_rig
from companion.errors import BadInput
from companion.files.board import load_board
from companion.service import self_test
from firmware import pi
from firmware.sim.table import SimTable


def run(*words):
    return CliRunner().invoke(handhold, ["board", *map(str, words)], catch_exceptions=False)


@pytest.fixture
def wires(monkeypatch, tmp_path):
    """A tile with a figure on it, which the program takes for real."""
    table = SimTable(load_board("tile"))
    table.put("Ash", "F2b")
    table.advance(0)
    monkeypatch.setitem(sys.modules, "board", SimpleNamespace(I2C=lambda: table.bus))
    monkeypatch.setattr(gpiozero.Device, "pin_factory", table.pins.factory)
    monkeypatch.setattr(pi, "DEVICE", tmp_path / "i2c")
    monkeypatch.setattr(pi, "PATIENCE", 0.05)
    monkeypatch.setattr(self_test, "LISTEN", 0.05)
    return table


def test_watch_begins_with_ready(wires):
    result = run("watch", "--board", "tile", "--seconds", 0, "--json")
    assert json.loads(result.stdout) == {"event": "ready", "occupied": ["F2b"]}


def test_watch_reports_a_missing_chip(wires):
    wires.set_chip_fault("chip 0x21", "gone")
    lines = run("watch", "--board", "tile", "--seconds", 0.1, "--json").stdout.splitlines()
    assert [json.loads(line)["event"] for line in lines] == ["ready", "fault"]


def test_the_board_works_without_gpio(wires, monkeypatch):
    monkeypatch.setattr(gpiozero.Device, "pin_factory", None)
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "no-such-library")
    board = open_rig("tile", sim=False, threaded=False).board
    assert board.poll(0)[0].occupied == {"F2b"}
    assert board.health().ok
    assert "Working without" in board.health().notes[0]


def test_no_bus_is_never_a_simulation(monkeypatch):
    monkeypatch.setitem(sys.modules, "board", SimpleNamespace())
    with pytest.raises(NoBoard, match=r"(?s)no I2C bus.*--sim.*--board none"):
        run("watch")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has the device to lock")
def test_two_programs_cannot_share_the_bus(wires):
    import fcntl

    with pi.DEVICE.open("w") as other:
        fcntl.flock(other, fcntl.LOCK_EX)
        with pytest.raises(NoBoard, match="Another copy"):
            run("watch", "--board", "tile")


def test_a_lone_tile_is_recognised(wires):
    with pytest.raises(NoBoard, match="use --board tile"):
        run("watch")
    assert run("watch", "--board", "tile", "--seconds", 0).exit_code == 0  # the pins were let go


def test_the_self_test_fails_on_a_stuck_cell(wires):
    result = run("test", "--board", "tile", "--json")
    (fault,) = json.loads(result.stdout)["faults"]
    assert (result.exit_code, "F2b" in fault) == (1, True)
    wires.lift("Ash")
    wires.advance(1)
    assert run("test", "--board", "tile").exit_code == 0


def test_record_and_replay(wires, tmp_path):
    path = tmp_path / "bug.trace"
    run("record", path, "--board", "tile", "--seconds", 0)
    with path.open("a") as file:
        file.write("0 -F2b\n600 +F6a\n900 +F1d\n")
    found = json.loads(run("replay", path, "--json").stdout)
    assert found == {"figures": {"1": "F6a"}, "unexplained": ["F1d"], "suspect": []}
    assert "1: F6a" in run("replay", path).stdout


def test_learn_writes_a_board_that_can_be_used():
    run("learn", "--sim", "--board", "tile", "--corners")
    assert load_board("my-board") == load_board("tile")


@pytest.mark.parametrize(
    "words", ["replay missing.trace", "test --board none", "learn --sim --cells F1a-L2b"]
)
def test_bad_input(words):
    with pytest.raises(BadInput):
        run(*words.split())
