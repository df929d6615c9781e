"""Beginning a game."""

import secrets
from collections.abc import Mapping

from companion.rules.play import GameState
from companion.saves.journal import Journal
from companion.saves.records import Opening, Player
from companion.saves.shelf import new_path


def new_journal(
    state: GameState,
    players: Mapping[str, Player] | None = None,
    seed: int | None = None,
    demo: str = "",
) -> Journal:
    """`state` is a scenario's opening, with its squads fielded and its options chosen."""
    seed = secrets.randbits(63) if seed is None else seed
    return Journal.create(new_path(state.scenario.name), Opening(state, seed, players or {}, demo))
