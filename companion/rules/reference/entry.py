"""The shape of the reference: chapters of rules, each made of marked parts."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple


class Mark(StrEnum):
    TEXT = "From the text"
    BASE = "From the base game"
    HOUSE = "House ruling"


TEXT, BASE, HOUSE = Mark


class Part(NamedTuple):
    mark: Mark
    text: str


class Rule(NamedTuple):
    key: str
    title: str
    parts: tuple[Part, ...]


class Chapter(NamedTuple):
    title: str
    rules: tuple[Rule, ...]


def rule(key: str, title: str, *parts: tuple[Mark, str]) -> Rule:
    return Rule(key, title, tuple(Part(*part) for part in parts))


def listed(items: Iterable[object], last: str = "and") -> str:
    *most, final = map(str, items)
    return f"{', '.join(most)} {last} {final}" if most else final
