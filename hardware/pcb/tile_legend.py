"""What is printed on the tile: enough to set, turn and cable it without the manual."""

from hardware.pcb.layout import BACK, FRONT, Layout
from hardware.pcb.tile_layout import HEIGHT, MIDDLE, PITCH, WIDTH, centre
from hardware.pcb.tile_sheet import COLUMNS, ROWS
from hardware.pcb.wiring import LEAD, REVISION

JUMPER_TABLE = (
    ("COLUMNS", "JP1", "JP2", "I2C"),
    ("1-6", "open", "open", "20 21"),
    ("7-12", "bridge", "open", "22 23"),
    ("13-18", "open", "bridge", "24 25"),
    ("19-24", "bridge", "bridge", "26 27"),
)


def letter(board: Layout) -> None:
    _cells(board)
    _sockets(board)
    _jumper_table(board)
    board.text("HANDHOLD", (34, 23), 3.5)
    board.text(f"sensor tile, rev {REVISION}", (34, 28), 1.5)
    board.text("This side faces away from the steel.", (120, 79.4), 1.3)
    board.text("Cells are named as on the first tile.", (120, 81.8), 1.3)
    _arrow(board, (104, 139), 31.2, FRONT)
    board.text("TO COLUMN 24, ON EVERY FACE", (119, 29.2), 1.3)
    for line in range(1, len(COLUMNS)):
        for y in PITCH, 3 * PITCH:
            board.line((line * PITCH - 2, y), (line * PITCH + 2, y), side=BACK)
            board.line((line * PITCH, y - 2), (line * PITCH, y + 2), side=BACK)
    board.text("THIS SIDE TO THE STEEL", (42, MIDDLE), 2, side=BACK)
    board.text("TO COLUMN 24", (104, MIDDLE), 2, side=BACK)
    _arrow(board, (118, 140), MIDDLE, BACK)


def _cells(board: Layout) -> None:
    for row, mirrored in zip(ROWS, reversed(ROWS), strict=True):
        # Names go on the side of the sensor that its capacitor and reference leave free.
        away = -1 if ROWS.index(row) % 2 == 0 else 1
        for column in COLUMNS:
            x, y = centre(column, row)
            names = f"F,R {column}{row}\nL,C {column}{mirrored}"
            board.text(names, (x + 7 * away, y), 1.2)
            board.circle((x, y), 10, BACK)
            board.line((x - 1.5, y), (x + 1.5, y), side=BACK)
            board.line((x, y - 1.5), (x, y + 1.5), side=BACK)
            board.text(f"F,R {column}{row}", (x, y - 4.5), 1.8, side=BACK)
            board.text(f"L,C {column}{mirrored}", (x, y + 4.5), 1.8, side=BACK)


def _sockets(board: Layout) -> None:
    for pin, wire in enumerate(LEAD, 1):
        board.text(f"{pin} {wire}", (31.8, board.pad("J1", pin).y), align="left")
        board.text(f"{wire} {pin}", (WIDTH - 31.8, board.pad("J2", pin).y), align="right")
    board.text("IN", (10, MIDDLE - 1.5), 2)
    board.text("from the hub", (10, MIDDLE + 1.5))
    board.text("OUT", (WIDTH - 10, MIDDLE - 1.5), 2)
    board.text("to the next tile", (WIDTH - 10, MIDDLE + 1.5))


def _jumper_table(board: Layout) -> None:
    top = HEIGHT - PITCH - 5
    for index, row in enumerate(JUMPER_TABLE):
        for x, entry in zip((9, 21, 30, 39), row, strict=True):
            board.text(entry, (x, top + 2.4 * index + 0.4 * bool(index)), 1.3, align="left")
    board.line((9, top + 1.4), (46, top + 1.4))


def _arrow(board: Layout, span: tuple[float, float], y: float, side: str) -> None:
    tail, tip = span
    board.line((tail, y), (tip, y), side=side)
    board.line((tip - 2, y - 1), (tip, y), (tip - 2, y + 1), side=side)
