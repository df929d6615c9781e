import signal
from collections import Counter
from dataclasses import replace
from math import comb
from random import Random

import pytest

from companion.bots.lab.intervals import share, shift
from companion.bots.lab.run import run
from companion.bots.lab.tally import Tally, tally_game
from companion.bots.lab.trial import Tactic, Trial, play
from companion.bots.roster import BOTS
from companion.files.scenarios import load_scenario
from companion.rules.space.ship import Ship, Solid
from tests.bots.positions import position, scenario, trooper


def trial(name="closet", bots=("simple", "simple"), **more):
    opening = load_scenario(name)
    sides = [side.name for side in opening.scenario.sides]
    return Trial(name, opening, dict(zip(sides, bots, strict=True)), **more)


@pytest.mark.parametrize(("games", "truth"), [(30, 0.5), (100, 0.1), (400, 0.45), (50, 0.95)])
def test_a_shares_interval_holds_the_truth_about_95_times_in_100(games, truth):
    held = sum(
        comb(games, wins) * truth**wins * (1 - truth) ** (games - wins)
        for wins in range(games + 1)
        if share(wins, games).low <= truth <= share(wins, games).high
    )
    assert 0.93 < held < 0.97


def test_a_clean_sweep_is_not_claimed_as_certain():
    assert share(10, 10).low == pytest.approx(0.7225, abs=1e-4)
    assert share(10, 10).high == 1
    assert share(0, 0) == (0, 0, 1)


def test_a_shifts_interval_holds_the_truth_about_95_times_in_100():
    random, held = Random(1), 0
    outcomes = [(False, True), (True, False), (True, True), (False, False)]
    for _ in range(1000):
        found = shift(*zip(*random.choices(outcomes, (15, 5, 40, 40), k=100), strict=True))
        held += found.low <= 0.1 <= found.high
    assert 930 < held < 975


def test_a_shift_says_when_it_is_within_noise():
    assert "within noise" in str(shift([True, False] * 20, [True, True] + [True, False] * 19))
    assert "within noise" not in str(shift([False] * 40, [True, False] * 20))


def test_a_tally_agrees_with_the_games_own_log():
    boarding = trial("boarding")
    steps = list(play(boarding, 1, 0))
    log = [event.line for step in steps for event in step.events]
    tally, end = tally_game(boarding, 1, 0), steps[-1].state
    assert tally.winners == [end.result.winner]
    assert tally.lengths == {end.turn: 1}
    assert tally.passes["shoot"] == sum("shoots at" in line and "Hit." in line for line in log) > 0
    assert tally.control_lost.total() == sum(
        line.endswith("is in Uncontrolled Flight.") and ":" not in line for line in log
    )
    assert tally.fell.total() == len(end.figures) - len(end.able())
    assert tally.standstills == 0


def test_a_game_in_which_nobody_can_do_anything_is_a_standstill():
    cells = Ship(solids=(Solid("wall", (1, 0, 0), (1, 3, 3)),))
    placed = [(trooper("Ann", "Red"), "F1a"), (trooper("Bob", "Blue"), "F22a")]
    stuck = Trial("", position(placed, scenario(cells)), {"Red": "simple", "Blue": "simple"})
    assert tally_game(stuck, 1, 0).standstills == 1


def test_the_number_of_jobs_changes_nothing():
    trials = [trial(bots=("sharp", "random")), trial("airlock")]
    assert run(trials, 5, 4, jobs=1) == run(trials, 5, 4, jobs=3)


def test_neighbouring_seeds_share_no_game():
    closet = trial()
    seeds = [closet.dice_seed(seed, game) for seed in (-1, 0, 1, 2) for game in range(100)]
    assert len(set(seeds)) == 400


def test_swapping_plays_each_seed_from_both_sides():
    swapped = trial(bots=("simple", "random"), swap=True)
    expected = Tally()
    for game in range(2):
        for bots in (("simple", "random"), ("random", "simple")):
            expected.add(tally_game(trial(bots=bots), 1, game))
    assert run([swapped], 1, 4) == [expected]


@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_gives_just_what_a_shorter_run_would(jobs):
    played = Counter()

    def press():
        played["games"] += 1
        if played["games"] == 3:
            signal.raise_signal(signal.SIGINT)

    assert run([trial()], 1, 1000, jobs, press) == run([trial()], 1, 3)


@pytest.mark.parametrize("bot", BOTS)
def test_a_side_does_without_what_it_is_forbidden(bot):
    free = trial("closet", (bot, bot))
    barred = replace(free, forbidden=frozenset((s, t) for s in free.sides for t in Tactic))
    (tally,) = run([barred], 1, 2)
    assert not tally.rolls["jump"]
    assert set(tally.haste) <= {0}
