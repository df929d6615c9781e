"""The result of one check."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Finding:
    """A problem stops a game, or puts one at risk. A game can be played in spite of a note."""

    check: str
    status: Literal["ok", "note", "problem"]
    found: str
    fix: str = ""
