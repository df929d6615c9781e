"""Results that both games share. Saved games hold these fields by name."""

from dataclasses import dataclass, replace

from companion.rules.engine.step import Event
from companion.rules.space.ship import Spot
from companion.rules.table.figure import Figure, Status
from companion.rules.table.state import Result, Ruling, State


@dataclass(frozen=True)
class Noted(Event):
    who: str
    text: str

    @property
    def line(self) -> str:
        return self.text


@dataclass(frozen=True)
class Rolled(Event):
    who: str
    purpose: str
    occurrence: int
    title: str  # "Vega shoots at Tam"
    working: str  # "4D: 12 against 10. Hit."
    total: int
    passed: bool | None = None
    target: str = ""  # of an attack

    def apply(self, state: State) -> State:
        throws = {**state.throws, f"{self.who}: {self.purpose}": self.occurrence + 1}
        return replace(state, throws=throws)

    @property
    def line(self) -> str:
        return f"{self.title}: {self.working}"


_MOTIONS = {
    "set-up": "starts on",
    "jump": "jumps to",
    "scatter": "scatters to",
    "drift": "drifts to",
    "walk": "walks to",
    "run": "runs to",
    "fall": "drops to",
}


@dataclass(frozen=True)
class Moved(Event):
    who: str
    start: Spot | None
    end: Spot
    cause: str

    def apply(self, state: State) -> State:
        last_cell = self.end.cell or state.figures[self.who].last_cell
        return state.update(self.who, spot=self.end, last_cell=last_cell)

    @property
    def line(self) -> str:
        if self.cause == "drift" and not self.end.cell:
            return f"{self.who} drifts in mid-air."
        return f"{self.who} {_MOTIONS.get(self.cause, 'moves to')} {self.end}."


@dataclass(frozen=True)
class StatusSet(Event):
    who: str
    status: Status
    cause: str

    def apply(self, state: State) -> State:
        return state.update(self.who, status=self.status)

    @property
    def line(self) -> str:
        if self.status is Status.UNCONTROLLED:
            return f"{self.who} is in Uncontrolled Flight."
        return f"{self.who} grapples." if self.cause == "grapple" else ""


@dataclass(frozen=True)
class TakenOut(Event):
    who: str
    why: str

    def apply(self, state: State) -> State:
        return state.update(self.who, out=self.why, spot=None)

    @property
    def line(self) -> str:
        return f"{self.who} is {self.why}."


@dataclass(frozen=True)
class Joined(Event):
    """A new figure, or one that was out. It is placed next."""

    figure: Figure

    def apply(self, state: State) -> State:
        return replace(state, figures={**state.figures, self.figure.name: self.figure})


@dataclass(frozen=True)
class Nudged(Event):
    who: str
    nudge: int

    def apply(self, state: State) -> State:
        return state.update(self.who, nudge=self.nudge)


@dataclass(frozen=True)
class Ruled(Event):
    ruling: Ruling

    def apply(self, state: State) -> State:
        return replace(state, rulings=(*state.rulings, self.ruling))


@dataclass(frozen=True)
class TaskDone(Event):
    task: str
    side: str
    opens: str = ""

    def apply(self, state: State) -> State:
        opened = state.opened | {self.opens} if self.opens else state.opened
        return replace(state, done={**state.done, self.task: self.side}, opened=opened)

    @property
    def line(self) -> str:
        return f"The {self.opens} opens." if self.opens else ""


@dataclass(frozen=True)
class GravitySet(Event):
    on: bool
    switching: bool = False

    def apply(self, state: State) -> State:
        return replace(state, gravity=self.on, switching=self.switching)


@dataclass(frozen=True)
class TurnBegan(Event):
    turn: int
    called: str

    def apply(self, state: State) -> State:
        return state.at_start_of(self.turn)

    @property
    def line(self) -> str:
        return f"{self.called.capitalize()} {self.turn}"


@dataclass(frozen=True)
class Ended(Event):
    result: Result

    def apply(self, state: State) -> State:
        return replace(state, result=self.result)

    @property
    def line(self) -> str:
        return self.result.reason


@dataclass(frozen=True)
class Edit:
    """The umpire's hand. It is no answer to the open question, and goes in before its step."""

    text: str
    events: tuple[Event, ...]
