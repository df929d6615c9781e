"""Builds a board, real or simulated, ready to be polled."""

from contextlib import ExitStack
from dataclasses import dataclass
from typing import TYPE_CHECKING

from companion.errors import BadInput
from companion.files.board import DEFAULT_BOARD, load_board
from firmware import pi
from firmware.board import Board, InlineBoard, NoSensors, ThreadedBoard
from firmware.discover import discover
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

    def power_off(self) -> bool:
        """For the shutdown button. A simulated button does not switch off a real computer."""
        return self.table is None and pi.power_off()


def open_rig(
    board: str | None, sim: bool, *, threaded: bool, seed: int = 0, learning: bool = False
) -> Rig:
    """`board` is the name of a board, or the path of a board file. Keep one rig open at a time.

    When `learning`, the rig senses every input of every chip that answers, whatever `board` says.
    """
    name = board or DEFAULT_BOARD
    wiring = load_board(name)
    if not wiring.chips and not learning:
        return Rig(name, wiring, NoSensors())
    table = _simulate(wiring, seed, threaded) if sim else None
    with ExitStack() as on_failure:
        try:
            i2c = table.bus if table else pi.open_i2c()
            lines = Lines(wiring, table.pins.factory if table else None)
            on_failure.callback(lines.close)
            if learning:
                wiring = discover(i2c, wiring)
            elif not sim:
                pi.await_chips(wiring, i2c, lines)
        except pi.NotConnected as error:
            raise NoBoard(str(error)) from error
        if not wiring.chips:
            raise NoBoard("No MCP23017 answers on the I2C bus. Check the leads.")
        on_failure.pop_all()
    run = ThreadedBoard if threaded else InlineBoard
    scanner = Scanner(wiring, i2c, lines)
    return Rig(name, wiring, run(scanner, table.advance if table else None), table)


def _simulate(wiring: Wiring, seed: int, real_time: bool) -> "SimTable":
    from firmware.sim.table import SimTable

    return SimTable(wiring, seed, real_time)
