"""The tile's parts and copper.

The parts are on KiCad's front, which faces away from the steel; so this is the players' view
turned over, with the floor's row a at the bottom. The front is poured with 3.3 V and the back
with ground. Each expander sits between its two rows, and reaches them without a via.
"""

from hardware.pcb import tile_sheet as circuit
from hardware.pcb.geometry import Point, placed, shifted
from hardware.pcb.layout import BACK, FRONT, POWER, Layout, Terminal
from hardware.pcb.tile_sheet import COLUMNS, EXPANDERS, ROWS, sensor_number
from hardware.pcb.wiring import GROUND, LEAD, SUPPLY

PITCH = 25.4
WIDTH, HEIGHT = PITCH * len(COLUMNS), PITCH * len(ROWS)
MIDDLE = HEIGHT / 2
LANE = 0.7  # Between the tracks of a bundle.
CHIP_X, CHIP_Y = WIDTH / 2, {"U25": 3 * PITCH, "U26": PITCH}

# The lines that join the two expanders run on the back. Each has a via under both chips: so many
# pins from their left end, and so far below their centre.
SPINE = {
    "SDA": (circuit.SDA, 0, -2),
    "A1": (circuit.A1, 1, 2),
    "SCL": (circuit.SCL, 2, -2),
    "A2": (circuit.A2, 3, 2),
    "RESET": (circuit.RESET, 4, 2),
}


def centre(column: int, row: str) -> Point:
    return (column - 0.5) * PITCH, HEIGHT - (ROWS.index(row) + 0.5) * PITCH


def lay_out(board: Layout) -> None:
    corners: list[Point] = [(0, 0), (WIDTH, 0), (WIDTH, HEIGHT), (0, HEIGHT)]
    board.outline(corners, radius=1)
    board.pour(SUPPLY, FRONT, corners)
    board.pour(GROUND, BACK, corners)
    for index, at in enumerate([(PITCH, 6), (5 * PITCH, 6), (PITCH, HEIGHT - 6)]):
        board.place(f"FID{index + 1}", at)
        board.keep_clear(at, 1.5)
    for index, (chip, (port_a, port_b)) in enumerate(EXPANDERS.items()):
        _expander(board, chip, f"C{25 + index}")
        for column in COLUMNS:
            _route_port_a(board, chip, column, _sensor(board, column, port_a, turn=180))
            _route_port_b(board, chip, column, _sensor(board, column, port_b, turn=0))
    _sockets(board)
    _bus(board)
    _address(board)


def _pin_x(steps: float) -> float:
    return CHIP_X + 1.27 * (steps - 6.5)


def _sensor(board: Layout, column: int, row: str, turn: int) -> Terminal:
    """Places a sensor and its capacitor, and returns its output."""
    at, number = centre(column, row), sensor_number(column, row)
    sensor, capacitor = f"U{number}", f"C{number}"
    board.place(sensor, at, turn, placed((-4, 0), (0, 0), turn))
    board.place(capacitor, placed((0.0125, -3.2), at, turn), turn, placed((-4, 0), (0, 0), turn))
    board.track(board.pad(sensor, 1), board.pad(capacitor, 1), width=POWER)
    ground = board.to_via(board.pad(sensor, 3), placed((2.7, -0.8), at, turn), width=POWER)
    board.track(ground, board.pad(capacitor, 2), width=POWER)
    return board.pad(sensor, 2)


def _expander(board: Layout, chip: str, capacitor: str) -> None:
    y = CHIP_Y[chip]
    board.place(chip, (CHIP_X, y), 270, (-10.3, 0), upright=True)
    board.place(capacitor, (_pin_x(4.5), y - 7.45), 180, (3.8, 0))
    for pin, plate in (circuit.VDD, 1), (circuit.VSS, 2):
        board.track(board.pad(chip, pin), board.pad(capacitor, plate), width=POWER)
    board.to_via(board.pad(chip, circuit.VSS), (_pin_x(4), y - 1), (_pin_x(6), y - 1), width=POWER)


def _route_port_a(board: Layout, chip: str, column: int, output: Terminal) -> None:
    pin = board.pad(chip, circuit.GPA0 + column - 1)
    from_outside = min(column - 1, len(COLUMNS) - column)
    lane = CHIP_Y[chip] + 7.5 + LANE * from_outside
    board.track(pin, (pin.x, lane), (output.x, lane), output)


def _route_port_b(board: Layout, chip: str, column: int, output: Terminal) -> None:
    """Port B runs right to left. A U-turn under the chip puts it in the columns' order."""
    pin, step = board.pad(chip, circuit.GPB0 + column - 1), LANE * (column - 1)
    under = CHIP_Y[chip] - 2 + step
    path = [(pin.x, under)]
    if output.x < CHIP_X:
        beside, over = 85.8 + step, CHIP_Y[chip] - 8.8 - step
        path += [(beside, under), (beside, over), (output.x, over)]
    else:
        path += [(output.x, under)]
    board.track(pin, *path, output)


def _sockets(board: Layout) -> None:
    for ref, x, turn, inward in ("J1", 24.4, 270, 1), ("J2", WIDTH - 24.4, 90, -1):
        board.place(ref, (x, MIDDLE), turn, (0, -10))
        ground = board.pad(ref, LEAD.index("GND") + 1)
        for reach in 2.6, 1.1:
            ground = board.to_via(ground, shifted(ground.at, reach * inward, 0), width=0.8)
    board.place("C27", (41, MIDDLE - 5.5), 0, (5.5, 0))
    board.to_via(board.pad("C27", 2), (43.4, MIDDLE - 5.5), width=POWER)


def _bus(board: Layout) -> None:
    """The sockets face opposite ways, so each wire changes sides where it meets the spine."""
    spine = {"INT": [_interrupt(board)]}
    for line, (pin, steps, below) in SPINE.items():
        spine[line] = [
            board.to_via(board.pad(chip, pin), (_pin_x(steps), y + below))
            for chip, y in CHIP_Y.items()
        ]
    for line, vias in spine.items():
        if line in LEAD:
            left, right = (board.pad(ref, LEAD.index(line) + 1) for ref in ("J1", "J2"))
            x, between = vias[0].x, right.y + 1
            vias.append(board.to_via(left, (x, left.y)))
            vias.append(board.to_via(right, (90, between), (x, between)))
        board.track(*sorted(vias, key=lambda via: via.y), side=BACK)
    reset = board.pad("J1", LEAD.index("RESET") + 1)
    board.place("R3", (2 * PITCH, reset.y + 0.9125), 90, (2.4, 0.5))


def _interrupt(board: Layout) -> Terminal:
    """Brings both interrupt pins to the diodes, and returns a via on their anode."""
    x = _pin_x(5)
    board.place("D1", (x + 4, 43), 0, (0, -2.9))
    for chip, cathode in ("U26", 1), ("U25", 2):
        pad = board.pad("D1", cathode)
        under = board.to_via(board.pad(chip, circuit.INTA), (x, CHIP_Y[chip] + 2))
        board.track(under, board.to_via(pad, (x, pad.y)), side=BACK)
    return board.to_via(board.pad("D1", 3), (x + 7, 43))


def _address(board: Layout) -> None:
    y = CHIP_Y["U25"]
    low = board.pad("U25", circuit.A0)
    board.to_via(low, shifted(low.at, -1.5, 0), width=POWER)
    for bit, way in (1, 1), (2, -1):
        lane, resistor = y + 2 * way, f"R{bit}"
        board.place(f"JP{bit}", (53, lane), 180, (0, 2.3 * way))
        board.place(resistor, (58, lane + 0.9125 * way), 270 if way > 0 else 90, (2.4, 0))
        pin, steps, below = SPINE[f"A{bit}"]
        start = Terminal((_pin_x(steps), y + below), board.pad("U25", pin).net)
        detour = [] if way > 0 else [(start.x, y), (61, lane)]
        board.track(start, *detour, board.pad(resistor, 1), board.pad(f"JP{bit}", 1))
        ground = board.pad(resistor, 2)
        board.to_via(ground, shifted(ground.at, 0, 1.4 * way), width=POWER)
