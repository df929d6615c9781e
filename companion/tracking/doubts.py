"""The three questions that we may have to ask."""

from collections.abc import Sequence

from companion.tracking.sight import Answer, Doubt


def who_is_on(cell: str, names: Sequence[str]) -> Doubt:
    answers = [Answer(name, cell, name) for name in names]
    return Doubt("who", cell, f"Who is on {cell}?", (*answers, *_nobody(cell)))


def is_it_stuck(cell: str, names: Sequence[str]) -> Doubt:
    answers = (*_nobody(cell), *(Answer(name, cell, name) for name in names))
    return Doubt("stuck", cell, f"{cell} senses a magnet. What is there?", answers)


def is_it_dead(cell: str, name: str) -> Doubt:
    answers = Answer("Yes: mark the cell bad", cell, name, bad=True), Answer("No", cell)
    return Doubt("dead", cell, f"Is {name} standing in the middle of {cell}?", answers)


def _nobody(cell: str) -> tuple[Answer, ...]:
    return Answer("Nothing: mark the cell bad", cell, bad=True), Answer("Something else", cell)
