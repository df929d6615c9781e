"""What a screen is, and its two common forms: a whole page, and a sheet over another screen."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import pygame

from companion.screen.kit import theme
from companion.screen.kit.box import Box
from companion.screen.kit.canvas import Action, Canvas, Scroll
from companion.screen.kit.controls import ENTER, ESCAPE, Column, Control, height_of, scrolling
from companion.screen.kit.keypads import Keyboard
from companion.screen.kit.theme import GAP, MARGIN, TOUCH

if TYPE_CHECKING:
    from companion.screen.app import App
    from companion.screen.ship.scene import Scene


class Screen:
    """It draws itself afresh, buttons and all, whenever anything has changed."""

    overlay = False  # the screen beneath shows through
    senses = False  # it polls the board itself

    def __init__(self, app: App) -> None:
        self.app = app

    def draw(self, ui: Canvas, box: Box) -> None:
        raise NotImplementedError

    def tick(self, now: float) -> bool:
        """Called even while it is covered. True if it needs drawing again."""
        return False

    def hear(self, event: pygame.event.Event) -> bool:
        """A key, typed text or a touch, before any button has it. True if that is its end."""
        return False

    def scene(self) -> Scene | None:
        """The ship and miniatures of the simulated table, if this screen needs one."""
        return None

    def watchful(self) -> bool:
        """A magnet may move at any moment, so ticks should come quickly."""
        return self.senses

    def upside_down(self) -> bool:
        return False

    def reappear(self) -> None:
        """The screen over it has closed."""

    def close(self) -> None:
        pass


class Page(Screen):
    """A title and a way back, a body that scrolls, and any buttons along the foot."""

    title = ""
    widest = 860.0

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.scroll = Scroll()

    def body(self, column: Column) -> None:
        raise NotImplementedError

    def foot(self) -> Sequence[Control]:
        return ()

    def draw(self, ui: Canvas, box: Box) -> None:
        with scrolling(ui, self.frame(ui, box), self.scroll) as column:
            self.body(column)

    def frame(self, ui: Canvas, box: Box) -> Box:
        """Draws all but the body, and gives the room for that."""
        head, rest = box.inset(MARGIN, 8).at_most(self.widest).cut_top(TOUCH, 10)
        back, title = head.cut_left(TOUCH + 12, 14)
        Control("Back", self.app.back, icon="left", keys=ESCAPE).draw(ui, back)
        ui.text(self.title, title, theme.TITLE)
        if controls := self.foot():
            foot, rest = rest.cut_bottom(height_of(ui, controls, rest.w, len(controls)) - GAP, 10)
            Column(ui, foot).buttons(controls, len(controls))
        return rest


class Sheet(Screen):
    """As tall as its body. A tap outside closes it."""

    overlay = True

    def __init__(
        self, app: App, title: str, body: Callable[[Column], object], widest: float = 560
    ) -> None:
        super().__init__(app)
        self.title, self.body, self.widest = title, body, widest
        self.scroll = Scroll()

    def draw(self, ui: Canvas, box: Box) -> None:
        ui.dim()
        ui.target("", ui.box, self.app.back)
        room = box.inset(MARGIN).at_most(self.widest)
        title_width = room.w - 32 - TOUCH - GAP
        title_height = min(ui.height(self.title, title_width, theme.TITLE), 81)
        head_height = max(title_height, TOUCH)
        sheet = room.at_most(room.w, self._measure(ui, room.w - 32) + head_height + 30)
        ui.cover(sheet)
        head, rest = sheet.inset(16, 12).cut_top(head_height)
        close, title = head.cut_right(TOUCH)
        ui.paragraph(self.title, title.at_most(title.w, title_height), theme.TITLE)
        Control("Close", self.app.back, icon="close", keys=ESCAPE).draw(ui, close._replace(h=TOUCH))
        with scrolling(ui, rest, self.scroll) as column:
            self.body(column)

    def _measure(self, ui: Canvas, width: float) -> float:
        column = Column(Canvas(pygame.Surface((0, 0)), ui.scale), Box(0, 0, width, 0))
        self.body(column)
        return column.y


def tell(app: App, title: str, *paragraphs: str) -> None:
    def body(column: Column) -> None:
        for paragraph in paragraphs:
            column.text(paragraph)

    app.open(Sheet(app, title, body))


def offer(
    app: App, title: str, controls: Sequence[Control], across: int = 2, widest: float = 560
) -> None:
    """A sheet of buttons and nothing else."""
    app.open(Sheet(app, title, lambda column: column.buttons(controls, across), widest))


def closing(app: App, action: Action) -> Action:
    """For a button on a sheet: the sheet closes, and then the thing is done."""

    def act() -> None:
        app.back()
        action()

    return act


class TextEntry(Page):
    """Asks for a name, or with `many_lines` for a longer text."""

    def __init__(
        self,
        app: App,
        title: str,
        done: Callable[[str], object],
        text: str = "",
        many_lines: bool = False,
    ) -> None:
        super().__init__(app)
        self.title, self._done = title, done
        self._keyboard = Keyboard(text, 100_000 if many_lines else 60, many_lines)

    def hear(self, event: pygame.event.Event) -> bool:
        return event.type in (pygame.KEYDOWN, pygame.TEXTINPUT) and self._keyboard.hear(event)

    def draw(self, ui: Canvas, box: Box) -> None:
        room = self.frame(ui, box)
        keys, top = room.cut_bottom(self._keyboard.height(room.w), 10)
        done, field = top.cut_right(96)
        ui.panel(field)
        field, step = field.inset(12, 10), theme.BODY.leading
        tail = self._keyboard.text[-2000:] + "|"
        for n, line in enumerate(ui.wrap(tail, field.w)[-int(field.h // step) :]):
            ui.text(line, Box(field.x, field.y + n * step, field.w, step))
        finish = closing(self.app, lambda: self._done(self._keyboard.text.strip()))
        Control("Done", finish, fill=theme.ACCENT, keys=ENTER).draw(ui, done)
        self._keyboard.draw(ui, keys)
