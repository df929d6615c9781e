"""The copper and the firmware's board files name the same cell for every sensor.

This builds the corridor as a person would, from what is printed on the boards: it sets the
jumpers, turns each tile's bare side inward and its arrow toward column 24, and plugs each face in.
Pin numbers are the data sheets', written out again here.
"""

import math

import numpy as np
import pytest
from gpiozero.pins.mock import MockFactory

from companion.files.board import load_board
from firmware.wiring import PIN_NAMES
from tests.hardware.pcb_reading import board

INCH = 25.4
EXPANDER_PINS = {str(21 + n): f"GPA{n}" for n in range(8)} | {
    str(1 + n): f"GPB{n}" for n in range(8)
}

# Right-handed axes, in inches: along the corridor, to the left, and up. For each face: its edge
# beside row a, the way that its rows count, and the way out of the corridor.
ALONG, LEFT, UP = np.eye(3)
FACES = {
    "F": (0 * UP, -LEFT, -UP),
    "C": (4 * UP, -LEFT, UP),
    "L": (0 * UP, UP, LEFT),
    "R": (-4 * LEFT, UP, -LEFT),
}


def cell_over(sensor, face, first_column):
    tile = board("tile")
    edge, rows, outward = FACES[face]
    front = outward if sensor.layer == "F.Cu" else -outward
    right = ALONG * arrow_direction()
    down = np.cross(right, front)  # KiCad looks at the front, with y down the screen.
    x, y = (np.array(sensor.at) - np.array(tile.size) / 2) / INCH
    spot = edge + (first_column + 2) * ALONG + 2 * rows + x * right + y * down
    column, row = spot @ ALONG + 0.5, (spot - edge) @ rows + 0.5
    assert (column, row) == pytest.approx((round(column), round(row)), abs=0.001)
    return f"{face}{round(column)}{'abcd'[round(row) - 1]}"


def arrow_direction():
    """+1 if the printed arrow points right: its barbs meet at its tip."""
    lines = [line for line in board("tile").tree.all("gr_line") if line["layer"].name == "F.SilkS"]
    ends = [(line["start"].numbers, line["end"].numbers) for line in lines]
    one, other = [(a, b) for a, b in ends if a[0] != b[0] and a[1] != b[1]]
    (tip,) = [end for end in one if end in other]
    (barb,) = [end for end in one if end != tip]
    return math.copysign(1, tip[0] - barb[0])


def bridged_jumpers(first_column):
    texts = board("tile").texts("F.SilkS")

    def table_row(first):
        (level,) = [y for text, (_, y) in texts if text == first]
        return [text for _, text in sorted((x, text) for text, (x, y) in texts if y == level)]

    settings = zip(
        table_row("COLUMNS"), table_row(f"{first_column}-{first_column + 5}"), strict=True
    )
    return [board("tile").parts[ref] for ref, setting in settings if setting == "bridge"]


def address(expander, bridged):
    def level(net):
        if net == "+3V3" or any({j.net(1), j.net(2)} == {net, "+3V3"} for j in bridged):
            return 1
        assert net == "GND" or board("tile").pulls(net, "GND"), f"{net} floats"
        return 0

    return 0x20 + sum(level(expander.net(pin)) << bit for bit, pin in enumerate((15, 16, 17)))


def tile_as_built(face, first_column):
    tile, bridged = board("tile"), bridged_jumpers(first_column)
    cells = {}
    for sensor in tile.valued("DRV5032DU"):
        (pad,) = tile.along_tracks(sensor.pads["2"])
        expander = tile.parts[pad.ref]
        assert (expander.value, pad.net) == ("MCP23017", sensor.net(2))
        pin = address(expander, bridged), EXPANDER_PINS[pad.number]
        cells[pin] = cell_over(sensor, face, first_column)
    return cells


def socket_marked(face):
    hub = board("hub")
    (at,) = [at for text, at in hub.texts("F.SilkS") if text.startswith(f"{face} ")]
    return min(hub.valued("PH 6"), key=lambda socket: math.dist(socket.pads["3"].at, at))


def channel_of(face):
    (multiplexer,) = board("hub").valued("TCA9548A")
    assert [multiplexer.net(pin) for pin in (1, 2, 21)] == ["GND"] * 3
    socket = socket_marked(face)
    pairs = [(multiplexer.net(sd), multiplexer.net(sd + 1)) for sd in (4, 6, 8, 10, 13, 15, 17, 19)]
    return 0x70, pairs.index((socket.net(2), socket.net(4)))


def in_board_file(name, channel):
    return {
        (chip.address, PIN_NAMES[pin]): cell
        for chip in load_board(name).chips
        if chip.channel == channel
        for bank in chip.banks
        for pin, cell in bank.cells.items()
    }


def gpio_on(net):
    (number,) = [pad.number for pad in board("hub").parts["J1"].pads.values() if pad.net == net]
    name = MockFactory().board_info.headers["J8"].pins[int(number)].name
    return int(name.removeprefix("GPIO"))


@pytest.mark.parametrize("face", FACES)
def test_every_sensor_of_a_face_is_the_cell_that_the_corridor_file_names(face):
    built = {}
    for first_column in 1, 7, 13, 19:
        built |= tile_as_built(face, first_column)
    assert len(built) == 96
    assert built == in_board_file("corridor", channel_of(face))


def test_a_lone_tile_is_the_start_of_the_floor():
    assert tile_as_built("F", 1) == in_board_file("tile", None)


@pytest.mark.parametrize("layer", ["F.SilkS", "B.SilkS"])
@pytest.mark.parametrize("face", FACES)
def test_the_printed_cell_names_are_true(face, layer):
    tile = board("tile")
    names = [
        (line.split()[1], at)
        for text, at in tile.texts(layer)
        for line in text.splitlines()
        if face in line.split()[0].split(",")
    ]
    for sensor in tile.valued("DRV5032DU"):
        name, _ = min(names, key=lambda printed: math.dist(printed[1], sensor.at))
        assert face + name == cell_over(sensor, face, 1)


def test_the_hub_uses_the_pins_that_the_corridor_file_names():
    hub, wiring = board("hub"), load_board("corridor")
    sockets = [socket_marked(face) for face in "FLRC"]
    assert tuple(gpio_on(socket.net(5)) for socket in sockets) == wiring.interrupt_pins
    (multiplexer,) = hub.valued("TCA9548A")
    resets = {multiplexer.net(3), *(socket.net(6) for socket in sockets)}
    assert [gpio_on(net) for net in resets] == [wiring.reset_pin]
    assert (gpio_on(multiplexer.net(23)), gpio_on(multiplexer.net(22))) == (2, 3)


def test_each_button_is_on_the_pins_that_carry_its_name():
    hub = board("hub")
    (header,) = hub.valued("Buttons")
    marked = dict(hub.texts("F.SilkS"))
    for button, gpio in load_board("corridor").buttons.items():
        nets = {pad.net for pad in header.pads.values() if pad.at[0] == marked[button.upper()][0]}
        nets.remove("GND")
        assert [gpio_on(net) for net in nets] == [gpio]
