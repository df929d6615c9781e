"""What a bot answers, and how it breaks ties."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar
from zlib import crc32

from companion.rules.engine.questions import Answer

T = TypeVar("T")

_PRIME = 104_729  # more than any ship has cells


class Decision(NamedTuple):
    answer: Answer
    why: str  # one line: what it does, and why


def any_of(equals: Sequence[T], whim: int, who: str) -> T:
    """The same whim picks the same one in every process, which `hash` would not."""
    return equals[crc32(f"{whim}/{who}".encode()) % len(equals)]


def shuffled(equals: list[T], whim: int) -> list[T]:
    """Every so-manyth, round and round: as good as a shuffle for breaking ties, and far quicker."""
    count = len(equals)
    return [equals[(whim + index * _PRIME) % count] for index in range(count)]


def percent(chance: float) -> str:
    """Bots' odds are estimates, so they claim neither 0% nor 100%."""
    return f"{min(max(round(100 * chance), 1), 99)}%"
