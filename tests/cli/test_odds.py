import json
from fractions import Fraction
from itertools import product

import pytest
from click.testing import CliRunner

from companion.cli.odds import command


def run(line):
    return CliRunner().invoke(command, line.split())


def odds(line):
    return json.loads(run(f"{line} --json").stdout)


@pytest.mark.parametrize("skill", ["d8", "D8", "1d8", "8", "blue"])
def test_control_with_a_step_die(skill):
    assert odds(f"control --skill {skill} --difficulty Average") == {"pass": "7/16"}


def test_control_with_a_pool_uses_the_pool_games_numbers():
    assert odds("control --skill 3D+1 --difficulty very-difficult") == odds("pool 3D+1 --target 15")


def test_jump():
    jump = "jump --skill d8 --gear suit --from F1a --to c9D"
    assert odds(jump) == {"inches": 9.43, "bands": 5, "land": "3/8", "tumble": "45/128"}
    assert odds(f"{jump} --two-part")["bands"] == 3


@pytest.mark.parametrize(
    ("gear", "bands"),
    [("none", 6), ("suit", 12), ("suit-jets", 4), ("powered", 12), ("powered-jets", 3)],
)
def test_gear_sets_the_band(gear, bands):
    assert odds(f"jump --skill 4D --gear {gear} --from F1a --to F24a")["bands"] == bands


def test_a_pool_agrees_with_counting_every_throw():
    reached = sum(sum(faces) + 1 >= 15 for faces in product(range(1, 7), repeat=4))
    assert odds("pool 4d+1 --target 15 --wild off") == {"pass": str(Fraction(reached, 6**4))}
    assert odds("pool 1D --target 8") == {"pass": "5/36"}


def test_without_json_it_is_a_sentence():
    assert (
        "D8 against D8: passes 44% (7/16)" in run("control --skill d8 --difficulty average").stdout
    )
    assert "38% (3/8)" in run("jump --skill d8 --gear suit --from F1a --to C9d").stdout


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("control --skill d7 --difficulty easy", "not a die"),
        ("control --skill d8 --difficulty avrage", 'Did you mean "average"?'),
        ("jump --skill d8 --from F25a --to F1a", "F1a to F24d"),
        ("pool 61D --target 5", "limit is 60"),
        ("pool 3D --target 99999999", "to 1000"),
    ],
)
def test_bad_input_names_its_cause(line, cause):
    result = run(line)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr
