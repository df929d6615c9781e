"""The skirmish game under Free Fall."""

from dataclasses import replace

import pytest

from companion.rules.skirmish.actions import PASS
from companion.rules.skirmish.close_combat import prowess
from companion.rules.skirmish.dice import shift
from companion.rules.skirmish.state import SkirmishRules, Used
from companion.rules.skirmish.trooper import ARMOURS, QUALITIES, WEAPONS
from companion.rules.space.ship import Cover
from companion.rules.table.figure import Gear, Suit
from companion.rules.table.scenario import Difficulty
from tests.rules.builder import (
    CONTROLLED,
    GRAPPLE,
    GRAPPLED,
    POWERED,
    RECOVER,
    REGAIN,
    SUIT,
    SUIT_JETS,
    UNCONTROLLED,
    Skirmish,
    blue,
    crate,
    fight,
    jump,
    move,
    red,
    refused,
    run,
    shoot,
    walk,
)

PISTOL, SHOTGUN, SMG, RIFLE = WEAPONS


def activated(game):
    return [event.who for event in game.events if isinstance(event, Used)]


class TestStepDice:
    def test_quality_is_a_die_and_a_colour(self):
        assert [tuple(quality) for quality in QUALITIES] == [
            ("untrained", 4, "yellow"),
            ("green", 6, "green"),
            ("regular", 8, "blue"),
            ("veteran", 10, "orange"),
            ("elite", 12, "red"),
        ]

    @pytest.mark.parametrize(("roll", "status"), [(6, GRAPPLED), (5, UNCONTROLLED)])
    def test_the_skill_die_must_roll_higher(self, roll, status):
        game = Skirmish(Vega=red("F1a")).turn({"Vega control": [roll, 5]}, Vega=[shoot("Ito")])
        assert game["Vega"].status is status

    def test_control_and_jumps_use_the_free_fall_die(self):
        game = Skirmish(Vega=red("F1a", quality=4, free_fall=12)).turn(Vega=[jump("F5a")])
        assert (game.dice("Vega", "jump"), game.dice("Vega", "control")[0]) == (["1D12"], "1D12")

    @pytest.mark.parametrize(("gentle", "dice"), [(False, [6, 8, 10, 12]), (True, [4, 6, 8, 10])])
    def test_option_the_difficulty_dice(self, gentle, dice):
        state = Skirmish(Vega=red("F1a"), rules={"gentle": gentle}).state
        assert [state.control_check("Vega", d).difficulty for d in Difficulty] == dice

    def test_shifts_stop_at_d4_and_d12(self):
        assert [shift(8, steps) for steps in (-3, -1, 1, 3)] == [4, 6, 10, 12]


class TestTheTurn:
    @staticmethod
    def three_against_two():
        reds = {name: red(f"F{n}a") for n, name in enumerate("ABC", 1)}
        return Skirmish(**reds, X=blue("F20a"), Y=blue("F21a"))

    def test_the_smaller_side_chooses_who_starts(self):
        game = self.three_against_two().turn()
        assert [question.side for question in game.chosen("first")] == ["Blue"]
        assert not game.rolls("roll-off")

    def test_level_sides_roll_off_until_one_wins(self):
        game = Skirmish(Vega=red("F1a")).turn({"Vega roll-off": [3, 2], "Ito roll-off": [3, 5]})
        assert [question.side for question in game.chosen("first")] == ["Blue"]

    def test_sides_alternate_until_everyone_has_been_used(self):
        assert activated(self.three_against_two().turn(first="Blue")) == list("XAYBC")

    def test_passing_is_open_to_whoever_has_fewer_left_to_act(self):
        game = self.three_against_two().turn({"Blue act": [PASS]}, first="Blue")
        assert activated(game) == list("AXBYC")

    def test_no_other_side_may(self):
        with refused("fewer figures"):
            self.three_against_two().turn({"Red act": [PASS]})
        with refused("fewer figures"):
            self.three_against_two().turn({"Blue act": [PASS]})

    def test_a_figure_has_two_actions(self):
        game = Skirmish(Vega=red("F1a"), gravity=True)
        assert game.turn(Vega=[move("F7a"), move("F13a"), move("F19a")]).at("Vega") == "F13a"

    def test_with_gravity_a_move_is_six_inches_on_the_floor(self):
        with refused('not within 6"'):
            Skirmish(Vega=red("F1a"), gravity=True).turn(Vega=[move("F7b")])
        with refused("not on the floor"):
            Skirmish(Vega=red("F1a"), gravity=True).turn(Vega=[move("L1b")])

    @pytest.mark.parametrize("act", [jump("F2a"), walk("F2a"), run("F2a"), GRAPPLE])
    def test_with_gravity_free_fall_sleeps(self, act):
        with refused("gravity on"):
            Skirmish(Vega=red("F1a", gear=SUIT), gravity=True).turn(Vega=[act])


class TestFire:
    @pytest.mark.parametrize(
        ("dice", "suppression", "out"),
        [([3, 3], 0, False), ([4, 3], 1, False), ([3, 4], 1, False), ([4, 4], 0, True)],
    )
    def test_one_die_higher_suppresses_and_both_put_out(self, dice, suppression, out):
        game = Skirmish(Vega=red("F1a"), Ito=blue("F5a"), gravity=True)
        game.turn({"Vega shoot": dice, "Ito armour": [3]}, Vega=[shoot("Ito")])
        assert (game["Ito"].suppression, bool(game["Ito"].out)) == (suppression, out)
        assert game.control_rolls == []

    @pytest.mark.parametrize(
        ("weapon", "band", "dice"),
        [
            (PISTOL, 4, (6, 4, 4)),
            (SHOTGUN, 4, (10, 6, 4)),
            (SMG, 4, (10, 8, 4)),
            (RIFLE, 8, (10, 8, 6)),
        ],
    )
    def test_quality_and_the_bands_firepower_go_against_armour(self, weapon, band, dice):
        for bands, die in enumerate(dice, 1):
            target = blue(f"F{min(1 + bands * band, 24)}a", armour=10)
            game = Skirmish(Vega=red("F1a", weapon=weapon), Ito=target).turn(Vega=[shoot("Ito")])
            assert game.dice("Vega", "shoot") == ["1D8", f"1D{die}"]
            assert game.dice("Ito", "armour") == ["1D10"]

    def test_nothing_fires_beyond_three_bands(self):
        with refused("out of range"):
            Skirmish(Vega=red("F1a", weapon=SMG), Ito=blue("F13b")).turn(Vega=[shoot("Ito")])

    def test_it_needs_a_weapon_an_enemy_and_a_clear_line(self):
        with refused("unarmed"):
            Skirmish(Vega=red("F1a", weapon=None)).turn(Vega=[shoot("Ito")])
        with refused("not an enemy"):
            Skirmish(Vega=red("F1a"), Oda=red("F3a")).turn(Vega=[shoot("Oda")])
        with refused("No clear line"):
            Skirmish(crate("F3a"), Vega=red("F1a"), Ito=blue("F5a")).turn(Vega=[shoot("Ito")])

    def test_once_an_activation(self):
        with refused("already fired"):
            Skirmish(Vega=red("F1a")).turn(Vega=[shoot("Ito"), shoot("Ito")])

    @pytest.mark.parametrize(("cover", "die"), [(Cover.SOFT, "1D6"), (Cover.HARD, "1D10")])
    @pytest.mark.parametrize("dice", [[1, 4], [4, 1]])
    def test_in_cover_the_target_keeps_the_better_of_two_dice(self, cover, die, dice):
        game = Skirmish(crate("F4a", cover=cover), Vega=red("C3a"), Ito=blue("F5a"))
        game.turn({"Vega shoot": [4, 4], "Ito armour": dice}, Vega=[shoot("Ito")])
        assert game.dice("Ito", "armour") == ["1D4", die]
        assert not game["Ito"].out and not game["Ito"].suppression


class TestSuppression:
    def test_it_stacks_to_three_and_each_time_is_a_control_roll(self):
        game = Skirmish(Vega=red("F1a"), Ito=blue("F5a"))
        for markers in (1, 2, 3, 3):
            game.turn(Skirmish.grazes("Vega", "Ito"), Vega=[shoot("Ito"), GRAPPLE])
            assert (game["Ito"].suppression, game.rollers("control")) == (markers, ["Ito"])

    @pytest.mark.parametrize(
        "act", [jump("F1c"), walk("F1c"), run("F1c"), shoot("Ito"), fight("Ito")]
    )
    def test_it_forbids_moving_firing_and_starting_a_fight(self, act):
        with refused("is suppressed"):
            Skirmish(Vega=red("F1a", gear=SUIT, suppression=1), Ito=blue("F2a")).turn(Vega=[act])

    @pytest.mark.parametrize(("act", "status"), [(GRAPPLE, GRAPPLED), (REGAIN, CONTROLLED)])
    def test_grapple_and_regain_control_stay_legal(self, act, status):
        game = Skirmish(Vega=red("F1a", gear=SUIT_JETS, suppression=1, status=UNCONTROLLED))
        assert game.turn(Vega=[act])["Vega"].status is status

    @pytest.mark.parametrize(("roll", "left"), [(3, 2), (4, 1)])
    def test_recover_removes_one_on_a_quality_roll_above_motivation(self, roll, left):
        vega = red("F1a", suppression=2, motivation=3, quality=6, status=UNCONTROLLED)
        game = Skirmish(Vega=vega).turn({"Vega recover": [roll]}, Vega=[RECOVER])
        assert (game["Vega"].suppression, game.dice("Vega", "recover")) == (left, ["1D6"])


class TestCloseCombat:
    @pytest.mark.parametrize(
        ("traits", "die"),
        [
            ({"weapon": RIFLE}, 8),
            ({"weapon": PISTOL}, 10),
            ({"weapon": SHOTGUN}, 12),
            ({"suppression": 2}, 6),
            ({"status": UNCONTROLLED}, 6),
            ({"status": UNCONTROLLED, "suppression": 1}, 6),
        ],
    )
    def test_the_quality_die_is_shifted_by_weapon_and_plight(self, traits, die):
        assert prowess(Skirmish(Vega=red("F1a", **traits))["Vega"]).die == die

    def test_powered_armour_doubles_its_score(self):
        game = Skirmish(Vega=red("F1a", gear=POWERED), Ito=blue("F2a"))
        game.turn({"Vega fight": [3], "Ito fight": [5]}, Vega=[fight("Ito")])
        assert game.rollers("beaten") == ["Ito"]

    @pytest.mark.parametrize(("roll", "out", "suppression"), [(4, True, 0), (5, False, 1)])
    def test_the_loser_is_out_on_1_to_4_and_else_suppressed(self, roll, out, suppression):
        game = Skirmish(Vega=red("F1a"), Ito=blue("F2a"), gravity=True)
        game.turn({"Vega fight": [2], "Ito fight": [1], "Ito beaten": [roll]}, Vega=[fight("Ito")])
        assert (bool(game["Ito"].out), game["Ito"].suppression) == (out, suppression)

    def test_an_attacker_that_is_put_out_loses_its_second_action(self):
        game = Skirmish(Vega=red("F1a"), Oda=red("F9d"), Ito=blue("F2a"))
        game.turn({"Ito fight": [8], "Vega beaten": [1]}, Vega=[fight("Ito"), shoot("Ito")])
        assert not game.rolls("shoot") and activated(game) == ["Vega", "Ito", "Oda"]

    def test_once_an_activation(self):
        with refused("already fought"):
            Skirmish(Vega=red("F1a"), Ito=blue("F2a")).turn(Vega=[fight("Ito"), fight("Ito")])


class TestPoints:
    REGULAR = Skirmish.figure(name="Vega", side="Red", weapon=None)

    def cost(self, **traits):
        return SkirmishRules().points(replace(self.REGULAR, **traits))

    def test_a_suited_regular_with_jets_and_smg_comes_to_60(self):
        assert self.cost(armour=10, gear=SUIT_JETS, weapon=SMG) == 60

    def test_a_space_suit_is_d10_armour_and_costs_10_more(self):
        assert {a.suit: a.die for a in ARMOURS if a.suit != Suit.NONE} == {
            Suit.SPACE: 10,
            Suit.POWERED: 12,
        }
        assert self.cost(armour=10, gear=SUIT) == self.cost(armour=10) + 10

    def test_boots_cost_10_and_jets_15(self):
        extras = (Gear(Suit.POWERED, boots=True), Gear(Suit.POWERED, jets=True))
        assert [self.cost(gear=gear) - self.cost(gear=POWERED) for gear in extras] == [10, 15]

    def test_quality_motivation_armour_skill_and_weapon(self):
        dice = (4, 6, 8, 10, 12)
        assert [self.cost(quality=die, free_fall=die) for die in dice] == [5, 10, 15, 20, 25]
        assert [self.cost(motivation=n) - 15 for n in (1, 2, 3)] == [5, 0, -5]
        assert [self.cost(armour=die) - 15 for die in dice] == [0, 5, 10, 15, 25]
        assert [self.cost(free_fall=die) - 15 for die in dice] == [-10, -5, 0, 5, 10]
        assert [self.cost(weapon=weapon) - 15 for weapon in WEAPONS] == [2, 5, 5, 8]
