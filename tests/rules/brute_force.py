"""Odds the long way: answer every Roll that the real rules ask with every total."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

from companion.rules.engine.questions import Roll
from companion.rules.engine.step import Given, Step


@cache
def _totals(count, sides, drop_highest):
    throws = product(range(1, sides + 1), repeat=count)
    found = Counter(sum(faces) - max(faces) * drop_highest for faces in throws)
    return [(total, Fraction(n, sides**count)) for total, n in found.items()]


def endings(state, rule, decide=lambda state, question: None, explosions=3):
    """Each finished step, with its chance. `decide` answers choices, and rolls that don't matter.

    After that many sixes in a row the next throw is taken for a 1, which loses nothing when the
    total is already past the number to reach.
    """
    waiting = [((), Fraction(1))]
    while waiting:
        given, chance = waiting.pop()
        step = Step(state, given, decide).run(rule)
        roll = step.question
        if not roll:
            yield step, chance
            continue
        assert isinstance(roll, Roll), f"nothing decides {roll.key}"
        cut = roll.part.endswith("again" + f" ({explosions})" * (explosions > 1))
        for total, odds in [(1, 1)] if cut else _totals(roll.count, roll.sides, roll.drop_highest):
            waiting.append(((*step.given, Given(roll.key, total)), chance * odds))


def chance(state, rule, happened, **how):
    return sum(odds for step, odds in endings(state, rule, **how) if happened(step))
