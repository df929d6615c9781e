"""Who acts when, and how each figure is. It folds into a strip when the answers need its room."""

from collections.abc import Callable
from functools import partial
from math import ceil

from companion.game.views import FigureView, OrderRow, View
from companion.rules.table.figure import Status
from companion.screen.kit import theme
from companion.screen.kit.box import Box
from companion.screen.kit.canvas import Action, Canvas, Layer
from companion.screen.kit.theme import NOTE, SMALL, STRONG, Style
from companion.screen.ship.tokens import draw_token

HEAD = 26
ROW, ROOMY_ROW = 18, 35
LEAST = 74
DOING = SMALL.tinted(theme.ACCENT)

Entry = tuple[OrderRow, FigureView]


def entries(view: View) -> list[Entry]:
    figures = {figure.name: figure for figure in view.figures}
    return [(row, figures[row.figure]) for row in view.order]


def height(view: View) -> float:
    """What it takes to give each row a line."""
    return HEAD + 4 + ROW * len(view.order)


def condition(figure: FigureView) -> tuple[str, Style]:
    """The one thing most worth knowing."""
    if figure.out:
        return "Out", NOTE
    if figure.status is Status.UNCONTROLLED:
        return figure.status.word, SMALL.tinted(theme.BAD)
    if figure.notes:
        return figure.notes[0], SMALL.tinted(theme.WARN)
    return figure.status.word if figure.spot else "", NOTE


def _gist(entry: Entry) -> tuple[str, Style]:
    """With room for one thing: what it has declared, unless there is something wrong with it."""
    row, figure = entry
    word, style = condition(figure)
    if style is NOTE and row.doing and not (row.done or figure.out or figure.status.in_flight):
        return row.doing, DOING
    return word, style


def draw_order(ui: Canvas, box: Box, view: View, more: Action, layer: Layer) -> None:
    who = view.prompt.who if view.prompt else ""
    figures = [(f.name, f.status, f.notes, f.out, bool(f.spot)) for f in view.figures]
    shown = (view.order_title, view.order_note, view.order, figures, who)
    layer.draw(ui, box, shown, partial(_draw_panel, ui, box, view, who))
    ui.target("Order", box, more)


def _draw_panel(ui: Canvas, box: Box, view: View, who: str) -> None:
    ui.panel(box)
    head, rest = box.inset(4, 0).cut_top(HEAD, 0)
    head = head.inset(8, 0)
    used = ui.text(view.order_title, head, STRONG)
    rows = entries(view)
    theirs = [n for n, (row, _) in enumerate(rows) if row.figure == who]
    now = next((n for n in theirs if not rows[n][0].done), theirs[0] if theirs else None)
    rest = rest._replace(h=rest.h - 4)
    room = int(rest.h // ROW)
    draw: Callable[[Canvas, Box, Entry], None]
    if room < len(rows) <= 2 * room:
        shown, lines = len(rows), ceil(len(rows) / 2)
        rest = rest._replace(h=min(rest.h, lines * 30))
        boxes, draw = [b for half in rest.columns(2, 0) for b in half.rows(lines, 0)], _draw_brief
    elif room >= min(len(rows), 5):
        shown = min(room, len(rows))
        each = min(rest.h / max(shown, 1), ROOMY_ROW + 12)
        boxes = rest._replace(h=each * shown).rows(max(shown, 1), 0)
        names = max((ui.width(figure.name, STRONG) for _, figure in rows), default=0)
        draw = partial(_draw_row, name_width=min(names, rest.w * 0.27))
    else:
        across = max(int(rest.w // 34), 1)
        lines = max(min(int(rest.h // 42), ceil(len(rows) / across)), 1)
        shown = min(across * lines, len(rows))
        rest = rest.at_most(rest.w, lines * 46)
        boxes = [cell for line in rest.rows(lines, 0) for cell in line.columns(across, 0)]
        draw = _draw_chip
    first = min(max((now or 0) - 1, 0), len(rows) - shown)
    note = view.order_note if shown == len(rows) else f"{len(rows) - shown} more: tap"
    ui.text(note, head.cut_left(used, 10)[1], NOTE, "right")
    for n, place in zip(range(first, first + shown), boxes, strict=False):
        if n == now:
            ui.panel(place, theme.RAISED, 7)
        draw(ui, place, rows[n])


def level(row: OrderRow) -> str:
    return "" if row.level is None else str(row.level)


def _draw_level(ui: Canvas, box: Box, row: OrderRow) -> None:
    if row.done:
        ui.icon("tick", box.centre, theme.MUTED, 15)
    else:
        ui.text(level(row), box, STRONG, "centre")


def _draw_brief(ui: Canvas, box: Box, entry: Entry) -> None:
    row, figure = entry
    mark, rest = box.cut_left(21, 1)
    token, rest = rest.cut_left(20, 4)
    _draw_level(ui, mark, row)
    draw_token(ui, figure, token.centre, 18)
    word, style = _gist(entry)
    ui.text(
        figure.name if style is NOTE and not figure.out else word, rest.cut_right(2, 0)[1], style
    )


def _draw_row(ui: Canvas, box: Box, entry: Entry, name_width: float) -> None:
    """Level, token, name, orders, condition, penalty. With room, the orders go underneath."""
    row, figure = entry
    spent = row.done or figure.out
    mark, rest = box.inset(2, 0).cut_left(18, 1)
    _draw_level(ui, mark, row)
    token, rest = rest.cut_left(24 if box.h > 30 else 19, 5)
    draw_token(ui, figure, token.centre, min(token.w - 2, box.h - 2))
    doing = "" if spent else row.doing
    if box.h >= ROOMY_ROW and row.doing:
        rest, under = rest.at_most(rest.w, 33).rows(2, 0)
        ui.text(row.doing, under, NOTE if spent else DOING)
        doing = ""
    penalty, rest = rest.cut_right(30, 3)
    ui.text(row.penalty, penalty.cut_right(2, 0)[1], NOTE if spent else STRONG, "right")
    word, style = condition(figure)
    name, rest = rest.cut_left(name_width, 5)
    ui.text(figure.name, name, NOTE if spent else STRONG)
    whole = figure.summary
    if figure.spot and ui.width(whole, style) + ui.width(doing, DOING) + 4 <= rest.w:
        word = whole
    state, rest = rest.cut_right(min(ui.width(word, style), rest.w), 3)
    ui.text(word, state, style, "right")
    if rest.w > 24:
        ui.text(doing, rest, DOING)


def _draw_chip(ui: Canvas, box: Box, entry: Entry) -> None:
    row, figure = entry
    token, under = box.at_most(box.w, 42).cut_top(26, 0)
    draw_token(ui, figure, token.centre, 21)
    if figure.notes and not figure.out:
        ui.dot((token.centre[0] + 12, token.y + 4), 7, theme.WARN)
    _draw_level(ui, under, row)
