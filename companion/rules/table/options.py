"""A table option: a field of a game's rules that the players choose before it begins."""

from typing import NamedTuple


class TableOption(NamedTuple):
    field: str
    label: str
    choices: tuple[tuple[object, str], ...]  # value and label
    rule: str


NO_YES = ((False, "No"), (True, "Yes"))
