"""The umpire's hand."""

from companion.rules import umpire
from companion.rules.engine.dice import seeded_total
from companion.rules.engine.questions import Roll
from companion.rules.engine.step import replay
from companion.rules.freefall.jump import jump_bands, jump_way
from companion.rules.haste.order import Act
from companion.rules.haste.round import next_slot
from companion.rules.play import next_step
from companion.rules.reference import RULES
from companion.rules.skirmish.actions import Action
from companion.rules.skirmish.fire import aim
from companion.rules.space.ship import Section, Ship
from companion.rules.table.events import Nudged, Ruled
from companion.rules.table.verbs import Verb
from tests.rules.audit import Audit
from tests.rules.builder import (
    AVERAGE,
    GRAPPLE,
    GRAPPLED,
    LOW,
    SUIT_JETS,
    UNCONTROLLED,
    Haste,
    Skirmish,
    blue,
    both_games,
    crate,
    declaration,
    jump,
    long_jump,
    option,
    red,
    refused,
    shoot,
)


@both_games
class TestEdits:
    def test_it_moves_a_figure_to_any_free_cell(self, play):
        game = play(crate("F3a", "C3d"), Vega=red("F1a")).umpire("Move", "Vega", cell="C20a")
        way = option(umpire.umpire_menu(game.state), "Move", "Vega").opens().ways[0]
        assert game.at("Vega") == "C20a" and "Ito already fills" in way.judge("R24d").refusal

    def test_it_sets_a_status_with_nothing_owed(self, play):
        game = (
            play(Vega=red("F1a"))
            .turn(Vega=[long_jump("F9a")])
            .umpire("Status", "Vega", "In flight")
        )
        assert game.turn().control_rolls == []
        assert game.umpire("Status", "Vega", "Uncontrolled")["Vega"].status is UNCONTROLLED

    def test_it_changes_a_figures_difficulties_for_the_turn(self, play):
        game = play(Vega=red("F1a"))
        usual = (
            game.state.control_check("Vega", AVERAGE).odds,
            game.state.jump_check("Vega", 3).odds,
        )
        state = game.umpire("Difficulty", "Vega", "+1").state
        assert state.control_check("Vega", AVERAGE).odds < usual[0]
        assert state.jump_check("Vega", 3).odds < usual[1]
        assert game.turn().state.control_check("Vega", AVERAGE).odds == usual[0]

    def test_it_overrules_a_line_for_the_turn(self, play):
        game = play(crate("F3a"), Vega=red("F1a"), Ito=blue("F5a"))
        game.umpire("Line or cover", "Vega", "Ito", "Line is clear")
        assert game.turn(Vega=[shoot("Ito")]).rolls("shoot")
        with refused("No clear line"):
            game.turn(Vega=[shoot("Ito")])
        with refused("No clear line"):
            play(Vega=red("F1a")).umpire("Line or cover", "Vega", "Ito", "Line is blocked").turn(
                Vega=[shoot("Ito")]
            )

    def test_a_blocked_jump_can_be_overruled_where_it_is_refused(self, play):
        game = play(crate("F3a"), Vega=red("F1a"))
        verdict = jump_way(game.state, "Vega", False, str).judge("F5a")
        game.state = replay(game.state, verdict.overrule.answer.events)
        assert "F5a" in jump_bands(game.state, "Vega") and "F3a" not in jump_bands(
            game.state, "Vega"
        )
        assert game.turn(Vega=[jump("F5a")]).at("Vega") == "F5a"

    def test_it_adds_a_figure_which_is_placed_and_then_acts(self, play):
        game = play(Vega=red("F1a")).umpire("Add", "Another Vega")
        game.turn({"Vega 2 set-up": ["C9a"]}, **{"Vega 2": [shoot("Ito"), GRAPPLE]})
        assert (game.at("Vega 2"), game.rollers("shoot")) == ("C9a", ["Vega 2"])

    def test_it_removes_a_figure_and_brings_it_back(self, play):
        game = play(Vega=red("F1a"), Oda=red("F2a", status=UNCONTROLLED)).umpire("Remove", "Oda")
        assert game.state.able("Red") == ["Vega"] and len(game.state.occupied) == 2
        game.turn().umpire("Add", "Oda returns").turn({"Oda set-up": ["F3a"]})
        assert (game.at("Oda"), game["Oda"].status) == ("F3a", GRAPPLED)

    def test_it_adds_nobody_for_whom_there_is_no_room(self, play):
        cupboard = {"ship": Ship((Section(3, 1, 1),))}
        game = play(Vega=red("F1a"), Ito=blue("F3a"), scenario=cupboard).umpire(
            "Add", "Another Ito"
        )
        assert option(umpire.umpire_menu(game.state), "Add").refusal == "There is no free cell."

    def test_a_full_game_takes_back_the_fallen_but_nobody_new(self, play, monkeypatch):
        monkeypatch.setattr(umpire, "MOST_FIGURES", 3)
        game = (
            play(Vega=red("F1a"), Oda=red("F2a"))
            .umpire("Remove", "Oda")
            .umpire("Add", "Oda returns")
        )
        assert "at most 3" in option(umpire.umpire_menu(game.state), "Add", "Another Oda").refusal

    def test_it_switches_the_gravity_at_the_turns_end(self, play):
        game = play(Vega=red("F1a")).umpire("Switch gravity")
        assert not game.state.gravity and game.turn().state.gravity


def test_it_overrules_cover():
    game = Skirmish(Vega=red("F1a")).umpire("Line or cover", "Vega", "Ito", "Hard cover")
    assert aim(game.state, "Vega", "Ito").cover == 10
    assert (
        aim(game.umpire("Line or cover", "Vega", "Ito", "As measured").state, "Vega", "Ito").cover
        is None
    )


def test_it_sets_suppression_wounds_and_posture():
    assert Skirmish(Vega=red("F1a")).umpire("Suppression", "Vega", "2")["Vega"].suppression == 2
    game = Haste(Vega=red("F1a"), gravity=True).umpire("Posture", "Vega", "Prone")
    game.umpire("Wounds", "Vega", "Wounded twice").umpire("Wounds", "Vega", "Stunned")
    assert game["Vega"].prone and game.state.hurt("Vega") == 3


def test_a_wound_that_it_takes_back_gives_back_the_rest_of_the_round():
    game = Haste(Vega=red("F1a"), Ito=blue("F5a"), gravity=True)
    script = {**Haste.grazes("Vega", "Ito"), "Vega damage": [2, 8], "Ito resist": [3, 3]}
    game.until(
        lambda state: state.figures["Ito"].wounds, script, Vega=[shoot("Ito")], Ito=[shoot("Vega")]
    )
    assert next_slot(game.state) is None
    assert game.umpire("Wounds", "Ito", "Unhurt").turn().rollers("shoot") == ["Ito"]


def test_once_the_grapple_checks_have_begun_no_lost_action_comes_back():
    """A shot then could tumble a figure whose round is over, and cost it the whole of the next."""
    game = Haste(Vega=red("F1a"), Ito=blue("F5a"))
    script = {**Haste.grazes("Vega", "Ito"), "Ito control": LOW}
    orders = {"Vega": [shoot("Ito"), GRAPPLE], "Ito": [shoot("Vega"), jump("F7a")]}
    game.until(lambda state: state.figures["Vega"].round.checked, script, **orders)
    assert not game.umpire("Status", "Ito", "In flight").turn().rolls("shoot", "jump")


END = Act(Verb.END)
ORDERS = {
    "Vega": [shoot("Ito"), GRAPPLE],
    "Oda": [jump("F9b"), shoot("Ito")],
    "Ito": [shoot("Vega")],
}


def every_edit(menu):
    assert menu.rule in RULES
    for way in menu.ways:
        yield way.answer("C12b")
    for each in menu.options:
        if not each.refusal:
            yield from every_edit(each.opens()) if each.opens else [each.answer]


def play_on(audit, steps=99):
    """To the turn's end. Everyone jumps, shoots or grapples as best it still can."""
    turn = audit.state.turn

    def answer(state, question):
        if isinstance(question, Roll):
            harmless = question.purpose in ("shoot", "damage")
            return question.totals[0] if harmless else seeded_total(3, question)
        who = question.who
        if question.topic == "declare":
            wishes = [declaration(who, *ORDERS.get(who, [])), declaration(who)]
        elif question.topic == "act":
            who = who or state.unused(question.side)[0]
            wishes = [Action(who, act.verb, act.target) for act in (*ORDERS.get(who, []), END)]
        else:
            wishes = ["Red", "defend", "F9b", "stay", "L12b", "L13b"]
        return next(wish for wish in wishes if not question.refusal(wish))

    while steps and audit.state.turn == turn and not audit.state.result:
        audit.step(next_step(audit.state, (), answer))
        steps -= 1
    return audit


@both_games
def test_no_edit_at_any_moment_skips_or_repeats_anyone(play):
    """The audit fails if it does. Whoever is removed also comes back, a step later."""
    audit = Audit(play(Vega=red("F1a"), Oda=red("F1d"), Ito=blue("C9c", gear=SUIT_JETS)).state)
    moments = 0
    while audit.state.turn == 1 and not audit.state.result:
        for edit in every_edit(umpire.umpire_menu(audit.state)):
            if isinstance(edit.events[0], Nudged | Ruled) and not (
                "+1" in edit.text or "blocked" in edit.text
            ):
                continue
            edited = audit.copy()
            edited.edit(edit)
            if edit.text.endswith("is removed.") and not play_on(edited, 1).state.result:
                returns = option(umpire.umpire_menu(edited.state), "Add").opens().options[0]
                edited.edit(returns.answer)
            play_on(edited)
        play_on(audit, 1)
        moments += 1
    assert moments > 8
