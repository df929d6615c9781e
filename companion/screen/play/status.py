"""The line over the map: where the game stands, and how the board is."""

from companion.game.views import View
from companion.screen.kit import theme
from companion.screen.kit.box import Box
from companion.screen.kit.canvas import Canvas


def draw_status(ui: Canvas, box: Box, view: View) -> None:
    health, rest = view.health, box.inset(4, 0)
    if health.text:
        style = theme.NOTE if health.ok else theme.STRONG.tinted(theme.WARN)
        room, rest = rest.cut_right(min(ui.width(health.text, style), box.w * 0.35), 22)
        ui.text(health.text, room, style, "right")
        light = (room.x - 10, room.centre[1])
        if health.ok:
            ui.dot(light, 9, theme.GOOD)
        else:
            ui.icon("close", light, theme.WARN, 16)
    side = view.prompt.side if view.prompt else None
    for words, style in (
        (view.turn, theme.Style(19, True)),
        (view.phase, theme.LABEL.tinted(theme.tint(side))),
        (view.gravity, theme.NOTE),
    ):
        if words and rest.w > 30:
            rest = rest.cut_left(ui.text(words, rest, style), 12)[1]
