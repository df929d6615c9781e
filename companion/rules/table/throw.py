"""One throw of the dice, from the asking to its line in the log."""

from collections.abc import Callable

from companion.rules.engine.questions import Roll
from companion.rules.engine.step import Step
from companion.rules.table.events import Rolled
from companion.rules.table.state import State


class Throw:
    def __init__(
        self,
        t: Step[State],
        who: str,
        purpose: str,
        title: str,
        stakes: Callable[[], str] = str,
        target: str = "",
    ) -> None:
        """`title` says what it is for: "Vega jumps". `stakes` says what is needed."""
        self._stakes, self._target = stakes, target
        self._t, self.who, self._purpose, self.title = t, who, purpose, title
        self._occurrence = t.state.throws.get(f"{who}: {purpose}", 0)

    def dice(self, part: str, count: int, sides: int, drop_highest: bool = False) -> int:
        if count <= drop_highest:
            return 0
        whose = (self._t.state.turn, self.who, self._purpose, self._occurrence)
        total: int = self._t.ask(
            Roll(*whose, part, count, sides, self.title, drop_highest, self._stakes)
        )
        return total

    def tell(self, working: str, total: int, passed: bool | None = None) -> None:
        whose = (self.who, self._purpose, self._occurrence)
        self._t.record(Rolled(*whose, self.title, working, total, passed, self._target))
