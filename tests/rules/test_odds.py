"""The odds that players see, against icepool and against brute force over the rules themselves."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest

from companion.rules.engine.dice import percent
from companion.rules.engine.questions import Roll
from companion.rules.freefall import jump as jumping
from companion.rules.freefall.control import control_roll
from companion.rules.haste import combat
from companion.rules.haste import round as haste_round
from companion.rules.haste.defence import defended_odds, resolve
from companion.rules.haste.pools import Pool, Wild, exploding_odds, opposed_odds, reach_odds
from companion.rules.haste.rehearsal import rehearse
from companion.rules.skirmish import close_combat, fire
from companion.rules.skirmish.dice import DICE, beats
from companion.rules.skirmish.fire import Shot, fire_odds
from companion.rules.space.ship import Cover
from tests.rules.brute_force import chance, endings
from tests.rules.builder import (
    AVERAGE,
    CONTROLLED,
    GRAPPLE,
    POWERED,
    REGAIN,
    SUIT,
    SUIT_JETS,
    UNCONTROLLED,
    D,
    Haste,
    Skirmish,
    blue,
    crate,
    declaration,
    fight,
    haste,
    jump,
    long_jump,
    red,
    run,
    shoot,
    walk,
)

icepool = pytest.importorskip("icepool")
d = icepool.d
every_wild_die = pytest.mark.parametrize("wild", Wild)


def ice_pool(pool, wild, depth=12):
    plain = (pool.dice - 1) @ d(6)
    if wild is Wild.OFF:
        return plain + d(6) + pool.pips
    lower = d(6).lowest(pool.dice - 1, keep=pool.dice - 2) if pool.dice > 2 else icepool.Die([0])

    def total(first):
        if first == 1 and wild is Wild.REMOVE:
            return lower
        return plain + (6 + d(6).explode(depth=depth) if first == 6 else first)

    return d(6).map(total) + pool.pips


def tumbled(step):
    return step.state.figures["Vega"].status is UNCONTROLLED


class TestAgainstIcepool:
    def test_step_dice(self):
        for die, other in product(DICE, DICE):
            assert beats(die, other) == (d(die) > d(other)).probability(True)

    @pytest.mark.parametrize(
        "shot", [Shot(8, 10, 10), Shot(4, 6, 12), Shot(12, 4, 4, 6), Shot(6, 8, 8, 10)]
    )
    def test_fire(self, shot):
        defence = icepool.highest(d(shot.armour), d(shot.cover or 1))
        higher = icepool.map(
            lambda a, b, c: (a > c) + (b > c), d(shot.quality), d(shot.firepower), defence
        )
        assert list(fire_odds(shot)) == [higher.probability(n) for n in range(3)]

    def test_d8_and_d10_against_d10_as_published(self):
        assert [float(100 * odds) for odds in fire_odds(Shot(8, 10, 10))] == [44.5, 31.0, 24.5]

    @every_wild_die
    @pytest.mark.parametrize("code", ["1D", "2D+2", "3D", "6D+1"])
    def test_a_pool_reaches_a_number(self, code, wild):
        totals = ice_pool(D(code), wild)
        for number in range(-1, 55):
            assert reach_odds(D(code), number, wild) == totals.probability(">=", number)

    def test_a_character_point(self):
        die = d(6).explode(depth=5)
        assert all(exploding_odds(n) == die.probability(">=", n) for n in range(25))

    @every_wild_die
    @pytest.mark.parametrize(
        ("attack", "number", "dodge"), [("5D", 5, "3D+1"), ("1D+2", -1, "4D"), ("3D", 20, "1D")]
    )
    def test_opposed_pools(self, attack, number, dodge, wild):
        """Icepool must cut the explosions somewhere, and ours lies within what it cuts."""
        margin = ice_pool(D(attack), wild, 24) - ice_pool(D(dodge), wild, 24)
        ours = opposed_odds(D(attack), number, D(dodge), wild)
        cut = 0 if wild is Wild.OFF else Fraction(2, 6**26)
        assert abs(ours - margin.probability(">=", number)) <= cut


@every_wild_die
def test_opposed_pools_leave_out_no_tail(wild):
    """One reaches the other's total or the other is higher: the two chances make exactly 1."""
    for a, b, number in product((D("1D"), D("4D+2")), (D("2D+1"), D("5D")), (-9, 0, 7, 40)):
        assert opposed_odds(a, number, b, wild) + opposed_odds(b, 1 - number, a, wild) == 1


def test_only_the_impossible_shows_as_0_and_only_the_certain_as_100():
    chances = (0, Fraction(1, 1000), Fraction(7, 16), Fraction(999, 1000), 1)
    assert [percent(Fraction(c)) for c in chances] == ["0%", "<1%", "44%", ">99%", "100%"]


def any_scatter(state, question):
    return 3 if question.purpose == "scatter" else None


class TestAgainstBruteForce:
    def test_a_step_dice_control_roll(self):
        state = Skirmish(Vega=red("F1a")).state
        failed = chance(state, lambda t: control_roll(t, "Vega", AVERAGE, "test"), tumbled)
        assert 1 - failed == state.control_check("Vega", AVERAGE).odds == Fraction(7, 16)

    @every_wild_die
    @pytest.mark.parametrize("code", ["+2", "1D+2", "2D", "4D"])
    def test_a_pool_control_roll(self, code, wild):
        state = Haste(Vega=red("F1a", FREE_FALL=code), rules={"wild": wild}).state
        failed = chance(state, lambda t: control_roll(t, "Vega", AVERAGE, "test"), tumbled)
        assert 1 - failed == state.control_check("Vega", AVERAGE).odds

    @pytest.mark.parametrize(
        "game",
        [
            Skirmish(Vega=red("F1a", gear=SUIT)),
            Skirmish(Vega=red("F1a", gear=SUIT), rules={"jump_may_equal": True, "gentle": True}),
            Haste(Vega=red("F1a", FREE_FALL="1D+2")),
        ],
    )
    def test_a_jump_lands_or_tumbles(self, game):
        state, end = game.state, game.state.ship.cells["C9d"].spot
        bands = jumping.bands_to(state, "Vega", end, False)
        ends = list(endings(state, lambda t: jumping.land(t, "Vega", end, False), any_scatter))
        lands = sum(odds for step, odds in ends if all("scatter" not in g.key for g in step.given))
        assert lands == state.jump_check("Vega", bands).odds
        assert sum(odds for step, odds in ends if tumbled(step)) == jumping.tumble_odds(
            state, "Vega", bands
        )

    @pytest.mark.parametrize("cover", [Cover.NONE, Cover.SOFT])
    def test_fire(self, cover):
        vega = red(
            "F4d", quality=4, weapon=replace(Skirmish(Vega=red("F1a"))["Vega"].weapon, band=2)
        )
        state = Skirmish(crate("F4a", cover=cover), Vega=vega, Ito=blue("F5a"), gravity=True).state
        found = Counter()
        for step, odds in endings(state, lambda t: fire.fire(t, "Vega", "Ito")):
            ito = step.state.figures["Ito"]
            found[2 if ito.out else ito.suppression] += odds
        assert [found[n] for n in range(3)] == list(fire_odds(fire.aim(state, "Vega", "Ito")))

    def test_close_combat(self):
        vega, ito = red("F1a", quality=4, gear=POWERED), blue("F2a", quality=10, suppression=1)
        state = Skirmish(Vega=vega, Ito=ito, gravity=True).state
        mine, theirs = map(close_combat.prowess, state.figures.values())
        for loser, odds in (
            ("Ito", close_combat.win_odds(mine, theirs)),
            ("Vega", close_combat.win_odds(theirs, mine)),
        ):
            assert odds == chance(
                state,
                lambda t: close_combat.fight(t, "Vega", "Ito"),
                lambda step, loser=loser: step.given[-1].key.startswith(f"{loser}: beaten"),
            )

    @every_wild_die
    def test_a_shot_against_a_dodge(self, wild):
        """Exact with no wild die. With one, brute force must cut both tails."""
        vega, ito = (
            red("F1a", BLASTER="1D+2"),
            blue("F2a", DODGE="1D" if wild != Wild.OFF else "2D"),
        )
        state = Haste(Vega=vega, Ito=ito, rules={"wild": wild}).state
        attack = combat.shot(state, "Vega", "Ito", 0)
        hits = chance(
            state,
            lambda t: resolve(t, attack, "shoot", ""),
            lambda s: s.events[-1].passed,
            explosions=5,
        )
        assert abs(hits - defended_odds(state, attack)) <= (
            0 if wild is Wild.OFF else Fraction(2, 6**9)
        )


def chance_of_ending_uncontrolled(state, made, cell):
    """Play the whole round every way. Harm is held off, so that the target stays as it is."""

    def decide(state, question):
        if not isinstance(question, Roll):
            orders = made if question.who == "Vega" else declaration("Ito")
            return {"declare": orders, "move": cell, "defend": "defend"}[question.topic]
        if question.purpose in ("damage", "resist", "scatter") or question.key.startswith(
            "Ito: control"
        ):
            return question.totals[0] if question.purpose == "damage" else question.totals[-2]
        return None

    lost, chances = 0, [(replace(state, first="Red"), 1)]
    while chances:
        merged = {}
        for state, so_far in chances:
            for step, odds in endings(state, haste_round.step, decide, explosions=1):
                vega, ito = step.state.figures.values()
                if vega.round.checked:
                    lost += so_far * odds * tumbled(step)
                else:
                    alike = (vega.status, vega.flight, vega.round, ito.status, step.state.under_way)
                    merged.setdefault(alike, [step.state, 0])[1] += so_far * odds
        chances = list(merged.values())
    return lost


@pytest.mark.parametrize(
    ("orders", "vega", "rules"),
    [
        ([shoot("Ito")], {}, {}),
        ([shoot("Ito")], {}, {"wild": Wild.ADD}),
        ([haste(1), shoot("Ito")], {}, {"wild": Wild.REMOVE}),
        ([shoot("Ito"), GRAPPLE], {}, {}),
        ([shoot("Ito")], {}, {"boots_need_grapple": False}),
        ([haste(1), jump()], {}, {}),
        ([jump(), GRAPPLE], {}, {"wild": Wild.ADD}),
        ([haste(1), jump()], {}, {"jump_needs_grapple": False}),
        ([long_jump()], {}, {}),
        ([run(), shoot("Ito")], {}, {}),
        ([walk()], {}, {"walking_needs_grapple": True}),
        ([haste(1), fight("Ito")], {}, {}),
        ([fight("Ito"), shoot("Ito")], {"status": CONTROLLED}, {}),
        ([], {"status": UNCONTROLLED}, {}),
        ([REGAIN], {"status": UNCONTROLLED}, {}),
        ([REGAIN, shoot("Ito")], {"status": UNCONTROLLED}, {}),
        ([REGAIN, GRAPPLE], {"status": UNCONTROLLED}, {}),
        ([REGAIN, GRAPPLE], {"status": UNCONTROLLED}, {"tumbling_grapple_rolls": True}),
        ([GRAPPLE, run()], {"status": UNCONTROLLED}, {"tumbling_grapple_rolls": True}),
    ],
)
def test_a_whole_declarations_chance_of_ending_uncontrolled(orders, vega, rules):
    """Small pools against small numbers keep the tree small, and within one explosion."""
    small = {"difficulties": (3, 4, 6, 7), "jump_base": 1, "unarmed": 1, "wild": Wild.OFF}
    skills = {"FREE_FALL": "2D", "BLASTER": "2D", "BRAWLING": "2D+1"}
    ito = blue("F2b", DODGE="+1", BRAWLING_PARRY="1D", STRENGTH="4D")
    state = Haste(
        Vega=red("F1a", gear=SUIT_JETS, **skills, **vega), Ito=ito, rules=small | rules
    ).state
    made = declaration("Vega", *orders)
    cell, bands = ("F15a", 2) if long_jump() in orders else ("F9a", 2)
    shown = rehearse(state, made).risk(bands)
    assert shown == chance_of_ending_uncontrolled(state, made, "F3a" if walk() in orders else cell)


def test_a_pool_under_1d_scores_nothing():
    assert [reach_odds(Pool(0, 2), number, Wild.ADD) for number in (0, 1)] == [1, 0]
