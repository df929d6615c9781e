"""Real dice, the program's dice, and the step runner that asks for them."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise

import pytest

from companion.rules.engine.dice import seeded_total
from companion.rules.engine.questions import Roll
from companion.rules.engine.step import Given, Misfit, replay
from companion.rules.play import next_step
from companion.rules.skirmish.actions import Action
from companion.rules.table.verbs import Verb
from tests.rules.builder import Haste, Skirmish, blue, both_games, haste, jump, red, refused, shoot

ROLL = Roll(1, "Vega", "shoot", 0, "dice", 3, 6, "Vega shoots")


class TestRealDice:
    @pytest.mark.parametrize("total", [2, 19, 0, -4, "7", 7.0, True, None])
    def test_an_impossible_result_is_refused(self, total):
        assert ROLL.refusal(total) == f"Those dice give 3 to 18, never {total}."

    def test_every_possible_one_is_taken(self):
        assert [n for n in range(30) if not ROLL.refusal(n)] == list(range(3, 19))
        assert list(replace(ROLL, drop_highest=True).totals) == list(range(2, 13))

    @both_games
    def test_the_rules_will_not_go_on_with_one(self, play):
        with refused("never 9"):
            play(Vega=red("F1a")).turn({"Vega jump": [9]}, Vega=[jump("F5a")])


class Seeded:
    """The program's dice, in place of a script."""

    seed = 0

    def _answer(self, state, question):
        if isinstance(question, Roll):
            self.thrown[question.key] = seeded_total(self.seed, question)
            return self.thrown[question.key]
        return super()._answer(state, question)


def thrown(play, seed, *orders, **vega):
    game = type("Game", (Seeded, play), {"seed": seed, "thrown": {}})(
        Vega=red("F1a", **vega), Ito=blue("F5a"), Kit=blue("C20d")
    )
    return game.turn(Vega=orders).thrown


class TestTheProgramsDice:
    @both_games
    @pytest.mark.parametrize("seed", range(5))
    def test_another_target_or_distance_does_not_roll_them_again(self, play, seed):
        die = "Vega: shoot 0, " + ("wild die" if play is Haste else "quality die")
        assert thrown(play, seed, shoot("Ito"))[die] == thrown(play, seed, shoot("Kit"))[die]
        near, far = thrown(play, seed, jump("F3a")), thrown(play, seed, jump("C19a"))
        assert {near[key] == far[key] for key in near if key.startswith("Vega: jump")} == {True}

    @pytest.mark.parametrize("seed", range(5))
    def test_nor_does_another_pool_which_only_adds_or_takes_dice(self, seed):
        totals = [thrown(Haste, seed, haste(n), shoot("Ito")) for n in range(4)]
        assert len({dice["Vega: shoot 0, wild die"] for dice in totals}) == 1
        others = [dice["Vega: shoot 0, other dice"] for dice in totals]
        assert all(1 <= more - fewer <= 6 for more, fewer in pairwise(others))

    def test_nor_does_another_difficulty_whose_die_lands_at_the_same_height(self):
        for seed in range(50):
            d4, d12 = (seeded_total(seed, replace(ROLL, count=1, sides=n)) for n in (4, 12))
            assert d4 == (d12 + 2) // 3

    @pytest.mark.parametrize(
        "other",
        [{"turn": 2}, {"who": "Ito"}, {"purpose": "jump"}, {"occurrence": 1}, {"part": "wild"}],
    )
    def test_every_other_throw_is_its_own(self, other):
        same = sum(
            seeded_total(s, ROLL) == seeded_total(s, replace(ROLL, **other)) for s in range(200)
        )
        assert same < 40  # 3D6 match about one time in eleven

    def test_a_second_shot_in_a_round_is_another_throw(self):
        assert "Vega: shoot 1, wild die" in thrown(Haste, 1, shoot("Kit"), shoot("Ito"))

    def test_they_are_fair(self):
        faces = Counter(seeded_total(seed, replace(ROLL, count=1)) for seed in range(6000))
        assert sorted(faces) == [1, 2, 3, 4, 5, 6] and all(900 < n < 1100 for n in faces.values())

    def test_dropping_the_highest_drops_one_of_the_same_dice(self):
        for seed in range(20):
            sums = [seeded_total(seed, replace(ROLL, count=n)) for n in range(1, 4)]
            faces = [sums[0], sums[1] - sums[0], sums[2] - sums[1]]
            assert seeded_total(seed, replace(ROLL, drop_highest=True)) == sum(faces) - max(faces)


class TestTheStepRunner:
    STATE = replace(Skirmish(Vega=red("F1a")).state, to_act="Red")
    JUMP = Given("Red: act", Action("Vega", Verb.JUMP, "F5a"))
    LANDS = Given("Vega: jump 0, skill die", 8)

    def test_a_step_stops_at_the_first_question_that_has_no_answer(self):
        assert next_step(self.STATE).question.key == self.JUMP.key
        assert next_step(self.STATE, [self.JUMP]).question.key == self.LANDS.key

    def test_a_finished_step_is_its_events(self):
        step = next_step(self.STATE, [self.JUMP, self.LANDS])
        assert not step.question and replay(self.STATE, step.events) == step.state != self.STATE

    @pytest.mark.parametrize("given", [[JUMP, JUMP], [LANDS], [JUMP, LANDS, LANDS]])
    def test_an_answer_to_another_question_or_one_too_many_does_not_fit(self, given):
        with pytest.raises(Misfit):
            next_step(self.STATE, given)
