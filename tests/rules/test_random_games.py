"""Seeded random games in every built-in scenario. tests/rules/audit.py says what must hold."""

from collections import Counter
from functools import cache

import pytest

from companion.files.scenarios import list_scenarios
from companion.rules.haste.state import HasteState
from companion.rules.skirmish.state import SkirmishState
from tests.rules.builder import UNCONTROLLED
from tests.rules.random_play import play_at_random, with_options

OPENINGS = {each.name: each.opening for each in list_scenarios() if each.built_in}
NUMBERS = {name: range(3 * n, 3 * n + 3) for n, name in enumerate(sorted(OPENINGS))}
GAMES = [(name, number) for name in NUMBERS for number in NUMBERS[name]]


@cache
def played(name, number):
    """One game in three has a busy umpire."""
    opening = with_options(OPENINGS[name], number)
    return play_at_random(opening, number, meddling=0.2 * (number % 3 == 2))


@pytest.mark.parametrize(("name", "number"), GAMES)
def test_a_random_game_keeps_to_the_rules_and_ends(name, number):
    state = played(name, number).state
    assert state.result and state.turn <= state.scenario.last_turn


@pytest.mark.parametrize("game", [HasteState, SkirmishState])
def test_those_games_try_every_choice_of_every_table_option(game):
    openings = [with_options(OPENINGS[name], number) for name, number in GAMES]
    tables = [opening.rules for opening in openings if isinstance(opening, game)]
    for option in tables[0].OPTIONS:
        assert {getattr(rules, option.field) for rules in tables} == set(dict(option.choices))


def test_and_are_eventful_enough_to_show_something():
    seen = sum((played(*game).seen for game in GAMES[::3]), Counter())
    assert seen["debt"] and seen[UNCONTROLLED, "under fire"] and seen[UNCONTROLLED, "missed jump"]
