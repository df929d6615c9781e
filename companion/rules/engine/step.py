"""The step runner.

A rule is a plain function that asks questions and records events. It is given the answers so far,
and halts at the first question beyond them; with one more answer, the step starts over. A
finished step is kept as its events and never run again, so no later rule fix can rewrite a game.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from companion.rules.engine.questions import Answer, Question

S = TypeVar("S")
S_co = TypeVar("S_co", covariant=True)

Oracle = Callable[[Any, Question], Answer]  # answers at once, given the state; or gives None


@dataclass(frozen=True)
class Event:
    """A result. Applying it only assigns."""

    def apply(self, state: Any) -> Any:
        return state

    @property
    def line(self) -> str:
        """What the log says of it, if anything."""
        return ""


def replay(state: S, events: Iterable[Event]) -> S:
    for event in events:
        state = event.apply(state)
    return state


class Given(NamedTuple):
    key: str  # of the question that it answered
    answer: Answer


class Misfit(Exception):
    """A stored answer is not one that the rules now accept at that point."""


class _Waiting(Exception):
    def __init__(self, question: Question) -> None:
        self.question = question


class Step(Generic[S_co]):
    def __init__(
        self, state: S_co, given: Sequence[Given] = (), oracle: Oracle | None = None
    ) -> None:
        self._state = state
        self._oracle = oracle
        self._asked = 0
        self.given = list(given)
        self.events: list[Event] = []
        self.question: Question | None = None  # the one that stopped the run

    @property
    def state(self) -> S_co:
        return self._state

    def record(self, event: Event) -> None:
        self._state = event.apply(self._state)
        self.events.append(event)

    def ask(self, question: Question) -> Any:
        if self._asked == len(self.given):
            fresh = self._oracle(self._state, question) if self._oracle else None
            if fresh is None:
                raise _Waiting(question)
            self.given.append(Given(question.key, fresh))
        key, answer = self.given[self._asked]
        if key != question.key:
            raise Misfit(f"The rules ask for {question.key}, not {key}.")
        if refusal := question.refusal(answer):
            raise Misfit(refusal)
        self._asked += 1
        return answer

    def run(self, rule: Callable[["Step[S_co]"], None]) -> "Step[S_co]":
        try:
            rule(self)
        except _Waiting as waiting:
            self.question = waiting.question
        if self._asked < len(self.given):
            raise Misfit("The rules no longer ask for every answer that was given.")
        return self
