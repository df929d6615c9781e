from pathlib import Path

import pytest

from companion.rules.haste.rules import HasteRules
from companion.rules.reference import CHAPTERS, CREDITS, RULES, Mark
from companion.rules.reference.page import markdown
from companion.rules.skirmish.state import SkirmishRules


def test_the_manual_page_is_current():
    page = Path(__file__).parents[2] / "docs" / "rules.md"
    assert page.read_text(encoding="utf-8") == markdown(), "run `make rules-page`"


def test_no_two_rules_share_a_key_or_a_title():
    rules = [rule for chapter in CHAPTERS for rule in chapter.rules]
    assert len(rules) == len(RULES) == len({rule.title for rule in rules})


def test_every_rule_is_marked_and_short_enough_for_the_screen():
    for rule in RULES.values():
        assert rule.parts and all(isinstance(part.mark, Mark) for part in rule.parts)
        assert sum(len(part.text) for part in rule.parts) < 700, rule.key


@pytest.mark.parametrize("rules", [HasteRules, SkirmishRules])
def test_every_table_option_has_its_rule(rules):
    assert {option.rule for option in rules.OPTIONS} <= set(RULES)


def test_the_authors_are_credited():
    for words in ("Brian Quirt (Free Fall, 1999)", "M. P. Soulier", "1995", "unofficial"):
        assert words in CREDITS
