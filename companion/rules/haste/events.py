"""The haste game's own results. Saved games hold these fields by name."""

from dataclasses import dataclass, replace
from typing import Any

from companion.rules.engine.step import Event, Step
from companion.rules.haste.character import Round
from companion.rules.haste.order import Declaration
from companion.rules.table.state import State


@dataclass(frozen=True)
class FirstChosen(Event):
    side: str

    def apply(self, state: Any) -> Any:
        return replace(state, first=self.side)

    @property
    def line(self) -> str:
        return f"{self.side} go first."


@dataclass(frozen=True)
class Declared(Event):
    declaration: Declaration
    place: int

    def apply(self, state: State) -> State:
        return state.update(self.declaration.who, round=Round(self.declaration, self.place))

    @property
    def line(self) -> str:
        made = self.declaration
        haste = f", haste {made.haste}" * (made.haste > 0)
        return f"{made.who} declares: {made}{haste}{', with a Fate Point' * made.fate}."


@dataclass(frozen=True)
class MovementBegan(Event):
    def apply(self, state: Any) -> Any:
        return replace(state, under_way=True)


@dataclass(frozen=True)
class RoundSet(Event):
    who: str
    round: Round

    def apply(self, state: State) -> State:
        return state.update(self.who, round=self.round)


def progress(t: Step[Any], who: str, **changes: Any) -> None:
    t.record(RoundSet(who, replace(t.state.figures[who].round, **changes)))


@dataclass(frozen=True)
class HarmSet(Event):
    who: str
    wounds: int
    stunned_until: int

    def apply(self, state: State) -> State:
        return state.update(self.who, wounds=self.wounds, stunned_until=self.stunned_until)


@dataclass(frozen=True)
class ProneSet(Event):
    who: str
    prone: bool

    def apply(self, state: State) -> State:
        return state.update(self.who, prone=self.prone)

    @property
    def line(self) -> str:
        return f"{self.who} is {'prone' if self.prone else 'no longer prone'}."


@dataclass(frozen=True)
class PointsSet(Event):
    who: str
    fate: int
    character: int

    def apply(self, state: State) -> State:
        return state.update(self.who, fate_points=self.fate, character_points=self.character)
