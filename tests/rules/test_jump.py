"""Quirt's Free Fall: jumps, scatter and drift."""

import pytest

from companion.rules.freefall.jump import jump_bands, scatter
from companion.rules.haste.pools import Wild
from companion.rules.space.ship import Section, Ship
from tests.rules.builder import (
    AVERAGE,
    BARE,
    CONTROLLED,
    GRAPPLE,
    GRAPPLED,
    LOW,
    POWERED,
    POWERED_JETS,
    SUIT,
    SUIT_JETS,
    UNCONTROLLED,
    Haste,
    Skirmish,
    blue,
    both_games,
    crate,
    jump,
    long_jump,
    red,
    refused,
    shoot,
)

BANDS = [(BARE, 4), (SUIT, 2), (SUIT_JETS, 6), (POWERED_JETS, 8), (POWERED, 2)]


@both_games
class TestJump:
    def test_it_arrives_in_controlled_flight(self, play):
        game = play(Vega=red("F1a")).turn(Vega=[jump("C9d")])
        assert (game.at("Vega"), game["Vega"].status) == ("C9d", CONTROLLED)

    def test_a_grapple_makes_it_fast(self, play):
        game = play(Vega=red("F1a")).turn(Vega=[jump("C9d"), GRAPPLE])
        assert (game.at("Vega"), game["Vega"].status) == ("C9d", GRAPPLED)

    @pytest.mark.parametrize(("gear", "inches"), BANDS)
    def test_the_band_depends_on_suit_and_jets(self, play, gear, inches):
        bands = jump_bands(play(Vega=red("F1a", gear=gear)).state, "Vega")
        assert (bands[f"F{1 + inches}a"], bands[f"F{1 + inches}b"]) == (1, 2)

    @pytest.mark.parametrize(("gear", "inches"), BANDS)
    def test_a_two_part_jump_doubles_it(self, play, gear, inches):
        bands = jump_bands(play(Vega=red("F1a", gear=gear)).state, "Vega", two_part=True)
        assert (bands[f"F{1 + 2 * inches}a"], bands[f"F{1 + 2 * inches}b"]) == (1, 2)

    def test_a_two_part_jump_takes_both_actions(self, play):
        with refused("both actions|nothing else"):
            play(Vega=red("F1a")).turn(Vega=[GRAPPLE, long_jump("F9a")])

    @pytest.mark.parametrize("act", [jump("F12a"), shoot("Ito")])
    def test_after_a_two_part_jump_no_move_or_fire_until_a_grapple(self, play, act):
        def landed():
            return play(Vega=red("F1a")).turn(Vega=[long_jump("F9a")]).turn()

        with refused("must grapple after a two-part jump"):
            landed().turn(Vega=[act])
        assert landed().turn(Vega=[GRAPPLE]).turn(Vega=[act]).rolls("jump", "shoot")

    def test_it_needs_a_clear_line(self, play):
        with refused("No clear line"):
            play(crate("F3a"), Vega=red("F1a")).turn(Vega=[jump("F5a")])
        with refused("No clear line"):
            play(Vega=red("F1a"), Oda=red("F3a")).turn(Vega=[jump("F5a")])

    def test_it_needs_a_free_cell(self, play):
        with refused("Ito already fills"):
            play(Vega=red("F1a"), Ito=blue("F5a")).turn(Vega=[jump("L5a")])
        with refused("inside the crate"):
            play(crate("F3a"), Vega=red("F1a")).turn(Vega=[jump("F3a")])

    def test_from_mid_air_it_needs_jets(self, play):
        def from_mid_air(gear):
            return play(Vega=red((5, 1, 1), gear=gear, status=CONTROLLED)).turn(Vega=[jump("F9a")])

        assert from_mid_air(SUIT_JETS).at("Vega") == "F9a"
        with refused("nothing to push off from"):
            from_mid_air(SUIT)

    def test_a_miss_scatters_and_is_an_average_control_roll(self, play):
        game = play(Vega=red("F1b"))
        game.turn({"Vega jump": LOW, "Vega scatter": [12]}, Vega=[jump("F5b"), GRAPPLE])
        assert game.at("Vega") in ("F6b", "F7b") and game["Vega"].status is GRAPPLED
        assert game.control_rolls == [("Vega", AVERAGE)]

    def test_a_hopeless_jump_is_allowed(self, play):
        if play is Haste:
            game = Haste(Vega=red("F1a", gear=SUIT, FREE_FALL="3D"), rules={"wild": Wild.OFF})
        else:
            game = Skirmish(Vega=red("F1a", gear=SUIT))
        assert game.state.jump_check("Vega", 11).odds == 0
        assert not game.turn(Vega=[jump("F23a")]).rolls("jump")[0].passed


class TestTheJumpRoll:
    @pytest.mark.parametrize(("roll", "cell"), [(4, "F10b"), (3, "F11b"), (1, "F13b")])
    def test_a_step_die_must_beat_the_bands_and_scatters_by_the_margin(self, roll, cell):
        script = {"Vega jump": [roll]} | ({"Vega scatter": [12]} if roll < 4 else {})
        assert Skirmish(Vega=red("F1b")).turn(script, Vega=[jump("F10b")]).at("Vega") == cell

    def test_option_it_may_equal_them(self):
        game = Skirmish(Vega=red("F1b"), rules={"jump_may_equal": True})
        assert game.turn({"Vega jump": [3]}, Vega=[jump("F10b")]).at("Vega") == "F10b"

    @pytest.mark.parametrize(
        ("total", "cell"), [(10, "F10b"), (9, "F11b"), (8, "F11b"), (7, "F12b"), (5, "F13b")]
    )
    def test_a_pool_needs_4_and_2_a_band_and_scatters_an_inch_for_2_points(self, total, cell):
        script = {"Vega jump": [1, total - 1]} | ({"Vega scatter": [12]} if total < 10 else {})
        assert Haste(Vega=red("F1b")).turn(script, Vega=[jump("F10b")]).at("Vega") == cell


class TestScatter:
    @pytest.mark.parametrize(
        ("clock", "inches", "cell"),
        [
            (12, 2, "F12d"),
            (3, 2, "F10f"),
            (6, 2, "F8d"),
            (9, 2, "F10b"),
            (1, 1, "F11e"),  # half an inch across, and halves go outward
            (7, 1, "F9c"),
            (1, 2, "F12e"),
            (2, 3, "F12g"),
            (10, 3, "F12a"),
        ],
    )
    def test_columns_count_up_toward_12_and_rows_toward_3(self, clock, inches, cell):
        room = Ship((Section(width=8),))
        state = Skirmish(Vega=red("F10d"), scenario={"ship": room}).state
        assert scatter(state, "Vega", "F10d", clock, inches) == cell

    def test_it_keeps_to_the_face(self):
        state = Skirmish(Vega=red("R10b")).state
        assert scatter(state, "Vega", "R10b", 3, 1) == "R10c"
        assert scatter(state, "Vega", "R10b", 3, 9) == "R10d"

    def test_it_stops_before_an_edge_a_solid_or_a_figure(self):
        state = Skirmish(crate("F6b"), Vega=red("F3b"), Ito=blue("F3d")).state
        assert [scatter(state, "Vega", "F3b", c, 5) for c in (6, 12, 3)] == ["F1b", "F5b", "F3c"]


@both_games
class TestDrift:
    @staticmethod
    def adrift(play, at, *solids, **others):
        return play(*solids, Vega=red(at, status=UNCONTROLLED), rules={"drift": True}, **others)

    def test_by_default_a_tumbling_figure_stays(self, play):
        game = play(Vega=red("F5b", status=UNCONTROLLED)).turn()
        assert (game.at("Vega"), game.rolls("drift")) == ("F5b", [])

    def test_only_a_tumbling_figure_drifts(self, play):
        assert (
            not play(Vega=red("F5b", status=CONTROLLED), rules={"drift": True})
            .turn()
            .rolls("drift")
        )

    def test_the_d12_is_two_half_clocks_standing_on_the_surface(self, play):
        ends = [
            self.adrift(play, "F5b").turn({"Vega drift": [n]})["Vega"].cube for n in range(1, 13)
        ]
        assert ends[:6] == [(4, 2, 0), (4, 2, 1), (4, 1, 1), (4, 1, 1), (4, 0, 1), (4, 0, 0)]
        assert ends[6:] == [(5, 1, 0), (5, 1, 1), (4, 1, 1), (4, 1, 1), (3, 1, 1), (3, 1, 0)]

    def test_on_a_wall_away_is_across_the_corridor(self, play):
        assert self.adrift(play, "R5b").turn({"Vega drift": [3]}).at("Vega") == (4, 2, 1)

    @pytest.mark.parametrize(("at", "end"), [((4, 1, 1), (4, 1, 2)), ((4, 2, 2), (4, 2, 1))])
    def test_floor_and_ceiling_come_before_a_wall_as_near(self, play, at, end):
        assert self.adrift(play, at).turn({"Vega drift": [3]}).at("Vega") == end

    def test_a_blocked_drift_stays_put(self, play):
        assert self.adrift(play, "F5a").turn({"Vega drift": [6]}).at("Vega") == "F5a"
        assert self.adrift(play, "F1b").turn({"Vega drift": [12]}).at("Vega") == "F1b"
        assert self.adrift(play, "F5b", crate("F6b")).turn({"Vega drift": [7]}).at("Vega") == "F5b"

    def test_afloat_it_keeps_its_course_with_no_roll_until_it_is_near_a_surface(self, play):
        game = self.adrift(play, "F5b").turn({"Vega drift": [3]})
        assert (game.at("Vega"), game["Vega"].last_cell) == ((4, 1, 1), "F5b")
        assert not game.turn().rolls("drift") and not game.turn().rolls("drift")
        assert game.at("Vega") == "C5b" and game.turn().rolls("drift")

    def test_afloat_it_turns_back_if_blocked(self, play):
        game = self.adrift(play, "F5b", Ito=blue("C5b")).turn({"Vega drift": [3]})
        assert [game.turn().at("Vega") for _ in range(3)] == [(4, 1, 2), (4, 1, 1), "F5b"]
