import json
import re
import signal
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from companion.bots.lab import run
from companion.cli.main import handhold
from companion.errors import BadInput
from companion.files.scenarios import BUILT_IN

QUICK = ("--games", "4", "--bot", "simple", "--jobs", "1")


def playtest(*words):
    return CliRunner().invoke(handhold, ["playtest", *map(str, words)], catch_exceptions=False)


def results(*words):
    return json.loads(playtest(*words, "--json").stdout)


def test_json_is_alone_on_standard_output_and_the_bar_is_on_standard_error():
    result = playtest("closet", "--games", 2, "--seed", 7, "--jobs", 2, "--json")
    found = json.loads(result.stdout)
    assert list(found["wins"]) == ["Thieves", "Stewards", "draw"]
    assert found["games"] == sum(found["wins"].values()) == 2
    assert "2/2" in result.stderr


def test_it_prints_wins_length_and_why_control_was_lost():
    said = playtest("airlock", *QUICK).stdout
    assert re.search(r"Marines +\d +[\d.]+% \([\d.]+ to [\d.]+\) +4 figures, \d+ points", said)
    assert re.search(r"Turns +\d\.\d", said)
    assert "Control lost by" in said


def test_the_seed_decides_the_games():
    first = results("airlock", *QUICK, "--seed", 1)
    assert results("airlock", *QUICK, "--seed", 1) == first
    assert results("airlock", *QUICK, "--seed", 2) | {"seed": 1} != first


def test_a_comparison_is_the_same_as_a_run_with_that_change():
    compared = results("airlock", *QUICK, "--compare", "option", "Gentle=yes")
    alone, other = results("airlock", *QUICK, "--option", "gentle=yes"), compared["comparisons"][0]
    assert other["control_lost"] == alone["control_lost"] != compared["control_lost"]
    gain = (alone["wins"]["Marines"] - compared["wins"]["Marines"]) / 4
    assert other["shift"]["Marines"]["value"] == gain


def test_a_roster_takes_a_sides_place(tmp_path):
    roster = tmp_path / "one.csv"
    roster.write_text("name,quality,armour,weapon\nSolo,green,none,pistol\n")
    found = results("airlock", *QUICK, "--compare", "roster", f"marines={roster}")
    assert found["comparisons"][0]["points"] == found["points"] | {"Marines": 12}


def test_swapped_bots_are_scored_as_bots():
    found = results("closet", *QUICK, "--bot", "Thieves=random", "--swap")
    assert set(found["bot_wins"]) <= {"simple", "random"}
    assert sum(found["bot_wins"].values()) == 4


def test_ctrl_c_still_prints_and_reports_the_finished_games(monkeypatch, tmp_path):
    def pressed_in_the_third(trial, seed, game, usual=run.tally_game):
        if game == 2:
            signal.raise_signal(signal.SIGINT)
        return usual(trial, seed, game)

    monkeypatch.setattr(run, "tally_game", pressed_in_the_third)
    result = playtest("closet", *QUICK, "--json", "--report", tmp_path / "part.html")
    found = json.loads(result.stdout)
    assert (result.exit_code, found["games"], found["interrupted"]) == (130, 2, True)
    assert "stopped after 2 of 4" in (tmp_path / "part.html").read_text(encoding="utf-8")


def test_the_report_stands_alone_and_names_stay_text(tmp_path):
    name = "<b>[bold]R&D</b>"
    source = (BUILT_IN / "blackout-skirmish.toml").read_text(encoding="utf-8")
    scenario, report = tmp_path / "odd.toml", tmp_path / "report.html"
    scenario.write_text(source.replace("Saboteurs", name).replace("Engine room", name))
    result = playtest(
        scenario, *QUICK, "--compare", "forbid", f"{name}=jumping", "--report", report
    )
    page = report.read_text(encoding="utf-8")
    assert name in result.stdout
    assert "<b>" not in page
    assert not re.search(r"https?:|src=|href=|<script|url\(", page)
    plots = [ElementTree.fromstring(svg) for svg in re.findall("<svg.*?</svg>", page)]
    heat = next(plot for plot in plots if plot.get("aria-label").startswith(f"Where the {name}"))
    tips = dict(title.text.split(": ") for title in heat.iter("title"))
    assert sum(int(tips[f"F{column}{row}"]) for column in (1, 2, 3) for row in "abcd") >= 4 * 4
    assert "BC10d" in tips


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["airlok"], 'Did you mean "airlock"'),
        (["airlock", "--option", "drift"], "NAME=VALUE"),
        (["airlock", "--option", "drfit=yes"], 'Did you mean "drift"'),
        (["airlock", "--option", "drift=perhaps"], "neither yes nor no"),
        (["airlock", "--option", "run=1,2"], "4 values"),
        (["airlock", "--bot", "sharpe"], 'Did you mean "sharp"'),
        (["airlock", "--bot", "Pirates=sharp"], "Marines or Guards"),
        (["airlock", "--swap"], "two different bots"),
        (["airlock", "--forbid", "Guards=haste"], "has no haste"),
        (["airlock", "--compare", "roster", "Guards=nowhere.csv"], "nowhere.csv"),
        (["airlock", "--roster", "Guards=Nobody"], "Nobody"),
        (["airlock", "--report", "airlock.toml"], "must end in .html"),
        (["airlock", "--report", "no/such/folder.html"], "Cannot write"),
    ],
)
def test_bad_input_is_named_before_any_game_is_played(words, complaint):
    with pytest.raises(BadInput, match=complaint):
        playtest(*words, "--games", 10**6)
