from itertools import count

import pytest

from companion.files.board import load_board
from firmware.sim import chips
from firmware.wiring import Wiring
from tests.firmware.bench import Bench, changes, kinds, small

MAGNETS = ["F1a", "R2a", "C1a"]


def story(bench):
    """Start up, and move one figure."""
    events = bench.run(0.1)
    bench.table.lift("F1a")
    events += bench.run(0.125)
    bench.table.put("F1a", "F2a")
    return events + bench.run(0.55)


def in_turn(wiring, magnets, mishap):
    """The story, once for each bus call up to the landing, with a mishap at that call."""
    clean = Bench(wiring, magnets=magnets)
    story(clean)
    for unlucky in range(clean.bus.calls * 3 // 5):
        bench, calls = Bench(wiring, magnets=magnets), count()
        bench.bus.fails = lambda b=bench, n=unlucky, c=calls: mishap(b, next(c) - n)
        events = story(bench)
        assert events[0].occupied | {c[1:] for c in changes(events)} <= {*magnets, "F2a"}, unlucky
        assert bench.board.recap(bench.now)[0].occupied == {*magnets, "F2a"} - {"F1a"}, unlucky
        assert [c for c in changes(events) if c[0] == "-"] in (["-F1a"], []), unlucky
        assert bench.board.health().ok, unlucky
        yield events


def one_matrix():
    return Wiring(load_board("reed-matrix").chips[:1], "reed")


@pytest.mark.parametrize(
    ("wiring", "magnets"), [(small(), MAGNETS), (one_matrix(), ["F1a", "F9d"])]
)
def test_any_one_call_may_fail(wiring, magnets):
    for events in in_turn(wiring, magnets, lambda bench, since: since == 0):
        assert changes(events) == ["-F1a", "+F2a"]
        assert "Fault" not in kinds(events)


def test_any_run_of_calls_may_fail():
    assert list(in_turn(small(), MAGNETS, lambda bench, since: 0 <= since < 15))


@pytest.mark.parametrize(
    ("wiring", "magnets"), [(small(sensor="reed"), MAGNETS), (one_matrix(), ["F1a", "F9d"])]
)
def test_every_chip_may_reset_before_any_call(wiring, magnets):
    assert list(in_turn(wiring, magnets, lambda bench, since: since == 0 and bench.bus.reset()))


@pytest.mark.parametrize("resting", [False, True])
def test_a_reset_that_changes_no_cell_is_mended_within_a_second(resting):
    bench = Bench(load_board("corridor"))
    bench.board.rest(resting)
    bench.run(0.3)
    for name in bench.bus.expanders:
        bench.table.reset_chip(name)
    assert changes(bench.run(1)) == []
    assert all(chip.resets == 1 for chip in bench.board.health().chips)
    bench.run(0.2)
    assert all(each.registers[chips.IOCON] == 0x44 for each in bench.bus.expanders.values())


def test_a_corrupted_register_is_not_a_lift():
    bench = Bench(small(), magnets=MAGNETS)
    bench.run(0.2)
    bench.bus.expanders[bench.table.chip_of("F1a")].write(bytes([chips.IPOL, 0xFF]))
    assert kinds(bench.run(0.5)) == ["Fault", "Recovered"]


def test_a_chip_goes_and_comes_back_while_the_rest_works():
    bench = Bench(small(), magnets=MAGNETS)
    bench.run(0.2)
    name = bench.table.chip_of("F1a")
    bench.table.set_chip_fault(name, "gone")
    (fault,) = bench.run(10)
    assert (fault.part, fault.cells) == (name, {"F1a", "F2a"})
    assert [chip.name for chip in bench.board.health().chips if not chip.up] == [name]
    bench.table.put("F1a", "L1a")
    assert changes(bench.run(0.2)) == ["+L1a"]
    bench.table.set_chip_fault(name, None)
    assert kinds(bench.run(0.3)) == ["Recovered", "Lift"]


def test_a_chip_that_is_missing_at_the_start_is_reported_after_ready():
    bench = Bench(small(), magnets=MAGNETS)
    name = bench.table.chip_of("F1a")
    bench.table.set_chip_fault(name, "gone")
    assert kinds(bench.run(0.5)) == ["Ready", "Fault"]
    bench.table.set_chip_fault(name, None)
    events = bench.run(0.5)
    assert (kinds(events), changes(events)) == (["Recovered", "Place"], ["+F1a"])


@pytest.mark.parametrize(("reset_pin", "cured"), [(24, True), (None, False)])
def test_the_reset_line_cures_a_hung_chip(reset_pin, cured):
    bench = Bench(small(reset_pin=reset_pin), magnets=MAGNETS)
    bench.run(0.2)
    bench.table.set_chip_fault(bench.table.chip_of("F1a"), "hung")
    assert kinds(bench.run(3)) == (["Fault", "Recovered"] if cured else ["Fault"])


def test_the_reset_line_is_used_ever_less_on_a_hopeless_chip():
    bench, pulses = Bench(small()), []
    bench.table.pins.factory.pin(24).on_low = lambda: pulses.append(bench.now)
    bench.table.set_chip_fault(bench.table.chip_of("F1a"), "gone")
    bench.run(30)
    assert [round(at) for at in pulses] == [2, 5, 11, 23]


def test_one_multiplexer_may_vanish():
    bench = Bench(small(), magnets=MAGNETS)
    bench.run(0.2)
    bench.bus.multiplexers[0x71].present = False
    bench.table.put("a", "L2a")
    events = bench.run(0.5)
    assert changes(events) == ["+L2a"]
    assert [chip.cells for chip in bench.board.health().chips if not chip.up] == [{"R1a", "R2a"}]


def test_a_multiplexer_that_hangs_open_never_shows_its_figures_on_another_face():
    bench = Bench(small(), magnets=MAGNETS)
    bench.run(0.2)
    bench.bus.multiplexers[0x71].hung = True
    assert changes(bench.run(3)) == []
    assert bench.board.health().ok
