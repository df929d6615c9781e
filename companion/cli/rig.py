"""Builds a board, real or simulated, ready to be polled."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from companion.errors import BadInput
from companion.files.board import DEFAULT_BOARD, load_board
from firmware import pi
from firmware.board import Board, InlineBoard, NoSensors, ThreadedBoard
from firmware.bus import I2C
from firmware.lines import Lines
from firmware.scanner import Scanner
from firmware.wiring import Wiring

if TYPE_CHECKING:
    from firmware.sim.table import SimTable


class NoBoard(BadInput):
    def __init__(self, missing: str) -> None:
        super().__init__(
            f"No sensor board was found. {missing}",
            "Use --sim for a simulated board, or --board none to play by touch alone.",
        )


@dataclass(frozen=True)
class Rig:
    name: str
    wiring: Wiring
    board: Board
    table: "SimTable | None" = None


def open_rig(board: str | None, sim: bool, *, threaded: bool, seed: int = 0) -> Rig:
    """`board` is the name of a board, or the path of a board file."""
    name = board or DEFAULT_BOARD
    return connect(name, load_board(name), sim, threaded=threaded, seed=seed)


def connect(name: str, wiring: Wiring, sim: bool, *, threaded: bool, seed: int = 0) -> Rig:
    if not wiring.chips:
        return Rig(name, wiring, NoSensors())
    run = ThreadedBoard if threaded else InlineBoard
    if not sim:
        return Rig(name, wiring, run(Scanner(wiring, *_real_wires(wiring))))
    from firmware.sim.table import SimTable

    table = SimTable(wiring, seed, real_time=threaded)
    scanner = Scanner(wiring, table.bus, Lines(wiring, table.pins.factory))
    return Rig(name, wiring, run(scanner, table.advance), table)


def _real_wires(wiring: Wiring) -> tuple[I2C, Lines]:
    lines = None
    try:
        i2c = pi.open_i2c()
        lines = Lines(wiring)
        pi.await_chips(wiring, i2c, lines)
    except pi.NotConnected as error:
        if lines:
            lines.close()
        raise NoBoard(str(error)) from error
    return i2c, lines
