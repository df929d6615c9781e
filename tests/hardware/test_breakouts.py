from contextlib import closing
from pathlib import Path

import pytest

from companion.cli.rig import open_rig
from companion.files.board import load_board, read_board
from firmware.events import Place
from hardware.corridor import parts
from hardware.magnetics import sensors
from hardware.magnetics.field import Stack, solve

BREAKOUTS = Path(__file__).parents[2] / "hardware/breakouts"


@pytest.mark.parametrize(("name", "corner"), [("hall", "F6d"), ("reed", "F12d")])
def test_the_driver_senses_a_magnet_with_the_board_file(name, corner):
    rig = open_rig(str(BREAKOUTS / f"breakout-{name}.toml"), sim=True, threaded=False)
    placed = []
    with closing(rig.board):
        for step in range(40):
            if step == 20:
                rig.table.put("figure", corner)
            placed += [each.cell for each in rig.board.poll(step / 20) if isinstance(each, Place)]
    assert placed == [corner]


@pytest.mark.parametrize(("name", "built_in"), [("hall", "tile"), ("reed", "reed-matrix")])
def test_a_hand_wired_start_grows_into_a_built_in_board(name, built_in):
    chips = read_board(BREAKOUTS / f"breakout-{name}.toml").chips
    assert chips == load_board(built_in).chips[: len(chips)]


def test_the_sensor_card_puts_the_reeds_where_the_model_does():
    layout = sensors.lay_reed(solve(Stack(6, 2)), length=parts.REED_LENGTH)
    assert (layout.offset, layout.verdict) == (parts.REED_OFFSET, "senses")
