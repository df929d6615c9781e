import json

import pytest
from click.testing import CliRunner

from companion.cli.haste import command
from tests.files.samples import ROUND, changed


@pytest.fixture
def haste(tmp_path):
    def run(text, *flags):
        (tmp_path / "round.toml").write_text(text)
        return CliRunner().invoke(command, [str(tmp_path / "round.toml"), *flags])

    return run


def test_the_example_of_the_haste_text(haste):
    result = json.loads(haste(ROUND, "--json").stdout)
    assert result["penalty"] == {"Trooper 1": 2, "Trooper 2": 1, "Rebel 1": 3, "Rebel 2": 2}
    assert [(slot["level"], slot["figure"], slot["action"]) for slot in result["order"]] == [
        (2, "Rebel 1", "shoot"),
        (1, "Trooper 1", "shoot"),
        (1, "Rebel 2", "shoot"),
        (0, "Trooper 2", "shoot"),
        (0, "Rebel 2", "shoot"),
    ]
    assert result["dodge"]["Trooper 1"] == {"2": 3, "1": 2, "0": 2}
    assert result["dodge"]["Trooper 2"] == {"2": 3, "1": 2, "0": 1}


def test_words_in_any_case_give_the_same(haste):
    messy = changed(ROUND, '"walk", "shoot"', '" Walk", "SHOOT"').replace("armour", "Armor")
    messy = messy.replace('first = "Troopers"', 'FIRST = "troopers"').replace('"1D"', '"-1d"')
    assert haste(messy, "--json").stdout == haste(ROUND, "--json").stdout


def test_pips_of_armour_and_burden_add_up_and_levels_go_below_zero(haste):
    text = (
        'first="A"\n[[figure]]\nname="[b]X"\nside="A"\narmour="+2"\nburden="1D+1"\nactions=["sing"]'
    )
    order = json.loads(haste(text, "--json").stdout)["order"]
    assert order == [{"level": -2, "figure": "[b]X", "action": "sing"}]
    assert haste(text).stdout.splitlines()[1].split() == ["-2", "[b]X", "A", "sing", "none"]


@pytest.mark.parametrize("written", ['"walk, shoot"', '["walk; shoot,"]'])
def test_actions_in_one_pair_of_quotes_are_still_several(haste, written):
    run_on = changed(ROUND, '["walk", "shoot"]', written)
    assert haste(run_on, "--json").stdout == haste(ROUND, "--json").stdout


def test_a_misspelt_move_is_pointed_out(haste):
    assert 'Did you mean "walk"?' in haste(changed(ROUND, "walk", "wakl"), "--json").stderr


def test_every_fault_comes_at_once(haste):
    text = changed(ROUND, 'first = "Troopers"', 'first = "Troops"').replace(
        "haste = 2", "haste = -1", 1
    )
    text = text.replace('"Rebel 2"\nside = "Rebels"', '"Rebel 1"\nside = "Rebel"')
    places = [fault.split(":")[0] for fault in haste(text).exception.faults]
    assert places == [
        "round.toml, line 1, first",
        "round.toml, line 6, figure 1, haste",
        "round.toml, line 24, figure 4, name",
        "round.toml, line 25, figure 4, side",
    ]
