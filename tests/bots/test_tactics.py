"""Positions in which a sensible player has one kind of answer."""

from dataclasses import replace

import pytest

from companion.bots.roster import OPPONENTS
from companion.rules.haste.character import Armour
from companion.rules.haste.order import Act, Declaration
from companion.rules.haste.pools import Pool
from companion.rules.space import measure
from companion.rules.space.ship import Cover, Section, Ship, Solid
from companion.rules.table.figure import Flight, Gear, Status, Suit
from companion.rules.table.scenario import Aim, Objective, Task
from companion.rules.table.verbs import Verb
from tests.bots.positions import ask, character, play_out, position, scenario, trooper

WEIGHING = ("steady", "sharp")
either_game = pytest.mark.parametrize("make", [character, trooper])
every_bot = pytest.mark.parametrize("bot", OPPONENTS)


def unarmed(make, name, side, **more):
    return make(name, side, **more, **{"gun" if make is character else "weapon": None})


def deeds(decision):
    answer = decision.answer
    acts = answer.acts if isinstance(answer, Declaration) else [answer]
    return [(act.verb, act.target) for act in acts]


@every_bot
@either_game
def test_it_works_a_hatch_in_reach(bot, make):
    state = position([(make("Ann", "Red"), "F23b"), (make("Bob", "Blue"), "F12b")])
    assert (Verb.TASK, "hatch") in deeds(ask(bot, state))


@every_bot
@either_game
def test_it_grapples_when_tumbling(bot, make):
    ann = make("Ann", "Red", status=Status.UNCONTROLLED)
    state = position([(ann, "F5b"), (make("Bob", "Blue"), "F20b")])
    assert deeds(ask(bot, state))[0] == (Verb.GRAPPLE, "")


@every_bot
@either_game
def test_adrift_in_mid_air_it_fires_its_jets(bot, make):
    ann = make("Ann", "Red", status=Status.UNCONTROLLED, gear=Gear(Suit.SPACE, True, True))
    state = position([(ann, "F5b"), (make("Bob", "Blue"), "F20b")])
    afloat = state.update("Ann", spot=replace(state.figures["Ann"].spot, cube=(4, 1, 1), cell=None))
    assert deeds(ask(bot, afloat))[0] == (Verb.REGAIN_CONTROL, "")


@every_bot
def test_it_grapples_before_the_late_check(bot):
    ann = trooper("Ann", "Red", status=Status.CONTROLLED, flight=Flight(overdue=True))
    state = position([(ann, "F5b"), (trooper("Bob", "Blue"), "F20b")])
    assert ask(bot, state).answer.verb is Verb.GRAPPLE


@every_bot
@either_game
@pytest.mark.parametrize("gravity", [False, True])
def test_it_finds_its_way_round_a_bend_and_through_a_door(bot, make, gravity):
    bend = Section(10, prefix="B", origin=(11, 4, 0), heading=(0, 1, 0))
    door = Solid("door", (8, 6, 0), (11, 6, 3))
    tasks = (
        Task("door", tuple(door.cubes()), opens="door"),
        Task("hatch", ((9, 13, 0),), side="Red"),
    )
    brig = Solid("wall", (1, 0, 0), (1, 3, 3))
    on = scenario(Ship((Section(12), bend), (door, brig)), tasks, last_turn=20)
    state = position([(make("Ann", "Red"), "F3a"), (make("Bob", "Blue"), "F1a")], on, gravity)
    end, _ = play_out(bot, state, seed=1)
    assert end.done["door"] == end.result.winner == "Red"


@every_bot
@either_game
def test_it_is_in_the_area_when_it_starts_to_count(bot, make):
    area = Objective(Aim.HOLD, "junction", ((11, 1, 0), (12, 1, 0)), from_turn=3)
    placed = [(make("Ann", "Red"), "F1a"), (unarmed(make, "Bob", "Blue"), "F24a")]
    wall = Ship(solids=(Solid("wall", (20, 0, 0), (20, 3, 3)),))
    end, _ = play_out(bot, position(placed, scenario(wall, (), area), gravity=True), seed=1)
    assert (end.result.winner, end.turn) == ("Red", 3)


@pytest.mark.parametrize("bot", WEIGHING)
def test_a_defender_under_the_gun_takes_cover(bot):
    ship = Ship(solids=(Solid("crate", (19, 0, 0), (19, 1, 0)),))
    placed = [(trooper("Ann", "Red", quality=12), "F9b"), (unarmed(trooper, "Bob", "Blue"), "F21d")]
    state = position(placed, scenario(ship), gravity=True, first="Blue")
    decision = ask(bot, state)
    ann, there = state.figures["Ann"].cube, ship.cells[decision.answer.target].cube
    assert not ship.grid.clear(ann, there) or measure.cover(ship, there, ann) is Cover.HARD
    assert "cover" in decision.why or "out of sight" in decision.why


@either_game
def test_the_sharp_bot_shoots_whoever_is_at_the_hatch_before_a_nearer_enemy(make):
    placed = [(make("Near", "Red"), "F12a"), (make("Ann", "Red"), "F23b")]
    state = position([*placed, (make("Bob", "Blue"), "F14d")], first="Blue")
    assert (Verb.SHOOT, "Ann") in deeds(ask("sharp", state))


@pytest.mark.parametrize("bot", WEIGHING)
def test_a_clumsy_figure_walks_where_a_skilled_one_hurries(bot):
    def goes(skill):
        ann = unarmed(trooper, "Ann", "Red", free_fall=skill, gear=Gear(Suit.SPACE, True))
        placed = [(ann, "F16b"), (unarmed(trooper, "Bob", "Blue"), "C1d")]
        return ask(bot, position(placed, scenario(last_turn=30))).answer.verb

    assert goes(4) is Verb.WALK
    assert goes(12) in (Verb.JUMP, Verb.TWO_PART_JUMP, Verb.RUN)


def duel(bob_haste, ann_skill):
    """Ann has seen Bob declare a shot at her."""
    placed = [(character("Ann", "Red", ann_skill), "F10b"), (character("Bob", "Blue", 7), "F14b")]
    state = position(placed, scenario(tasks=(), aim=Objective(Aim.DEFEAT)), True, first="Blue")
    return state, Declaration("Bob", bob_haste, (Act(Verb.SHOOT, "Ann"),))


def test_the_sharp_bot_buys_the_haste_to_shoot_first_if_it_has_the_dice():
    state, shot = duel(bob_haste=2, ann_skill=9)
    assert ask("sharp", state, script=[shot]).answer.haste >= 3
    state, shot = duel(bob_haste=2, ann_skill=3)
    assert ask("sharp", state, script=[shot]).answer.haste < 3


def test_it_keeps_to_the_tables_cap_on_haste():
    state, shot = duel(bob_haste=1, ann_skill=9)
    capped = replace(state, rules=replace(state.rules, haste_cap=1))
    assert ask("sharp", capped, script=[shot]).answer.haste <= 1


@pytest.mark.parametrize("bot", WEIGHING)
def test_it_dodges_unless_the_dice_are_needed_to_win(bot):
    ann = character("Ann", "Red", armour=Armour(energy=Pool(4)))
    placed = [(ann, "F23b"), (character("Bob", "Blue", 6), "F18b")]
    state = position(placed, gravity=True, first="Blue")
    shot = Declaration("Bob", 2, (Act(Verb.SHOOT, "Ann"),))
    idle, working = Declaration("Ann"), Declaration("Ann", 0, (Act(Verb.TASK, "hatch"),))
    assert ask(bot, state, "defend", [shot, idle]).answer == "defend"
    assert ask(bot, state, "defend", [shot, working]).answer == "take"
