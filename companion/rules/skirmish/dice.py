"""Step dice: a die is named by its sides, and must roll higher than what opposes it."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from companion.rules.engine.dice import percent
from companion.rules.engine.step import Step
from companion.rules.table.state import State
from companion.rules.table.throw import Throw

DICE = (4, 6, 8, 10, 12)


def shift(die: int, steps: int) -> int:
    return min(max(die + 2 * steps, DICE[0]), DICE[-1])


def above(die: int, number: int) -> Fraction:
    return Fraction(min(max(die - number, 0), die), die)


@cache
def beats(die: int, other: int) -> Fraction:
    return sum((above(die, face) for face in range(1, other + 1)), Fraction(0)) / other


def _outcome(passed: bool) -> str:
    return "Passed." if passed else "Failed."


@dataclass(frozen=True)
class Opposed:
    """A skill die against a difficulty die."""

    who: str
    die: int
    difficulty: int

    def __str__(self) -> str:
        return f"D{self.die} against D{self.difficulty}"

    @property
    def odds(self) -> Fraction:
        return beats(self.die, self.difficulty)

    def make(self, t: Step[State], purpose: str, title: str) -> int:
        throw = Throw(t, self.who, purpose, title, lambda: f"{self}: {percent(self.odds)}.")
        roll = throw.dice("skill die", 1, self.die)
        against = throw.dice("difficulty die", 1, self.difficulty)
        throw.tell(
            f"{self}: {roll} against {against}. {_outcome(roll > against)}", roll, roll > against
        )
        return max(against - roll + 1, 0)


@dataclass(frozen=True)
class Above:
    """A skill die against a number."""

    who: str
    die: int
    number: int

    def __str__(self) -> str:
        return f"D{self.die} to beat {self.number}"

    @property
    def odds(self) -> Fraction:
        return above(self.die, self.number)

    def make(self, t: Step[State], purpose: str, title: str) -> int:
        throw = Throw(t, self.who, purpose, title, lambda: f"{self}: {percent(self.odds)}.")
        roll = throw.dice("skill die", 1, self.die)
        throw.tell(f"{self}: {roll}. {_outcome(roll > self.number)}", roll, roll > self.number)
        return max(self.number - roll + 1, 0)
