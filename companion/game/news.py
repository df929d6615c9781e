"""What has happened since a person last looked."""

from companion.game import describe
from companion.game.views import Line, Motion, News
from companion.rules.engine.step import Event


class Bulletin:
    """Gathers an answer's results and the bots' replies, so that they show as one."""

    def __init__(self) -> None:
        self.news = News()
        self._lines: list[Line] = []
        self._motions: list[Motion] = []

    def say(self, text: str) -> None:
        self._lines.append(Line(text))

    def tell(self, events: list[Event]) -> None:
        self._lines += describe.lines(events)
        self._motions += describe.motions(events)

    def forget(self) -> None:
        self._lines, self._motions = [], []

    def publish(self) -> None:
        self.news = News(self.news.serial + 1, tuple(self._lines), tuple(self._motions))
        self.forget()
