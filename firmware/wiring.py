"""How a board is wired: which pin of which chip senses which cell."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from firmware.events import Button

PIN_NAMES = tuple(f"GP{port}{bit}" for port in "AB" for bit in range(8))
# As inputs, GPA7 and GPB7 can corrupt the bus (MCP23017 data sheet, revision D).
OUTPUT_ONLY = (7, 15)
CHIP_ADDRESSES = range(0x20, 0x28)
MULTIPLEXER_ADDRESSES = range(0x70, 0x78)
CHANNELS = range(8)


class Channel(NamedTuple):
    multiplexer: int
    number: int


@dataclass(frozen=True)
class Bank:
    """Cells that one read takes in, by input pin. In a matrix, the pin `row` drives them."""

    cells: Mapping[int, str]
    row: int | None = None


@dataclass(frozen=True)
class Chip:
    address: int
    banks: tuple[Bank, ...]
    channel: Channel | None = None
    active_low: bool = True

    @cached_property
    def name(self) -> str:
        name = f"chip {self.address:#04x}"
        if self.channel is None:
            return name
        return f"{name} on channel {self.channel.number} of {self.channel.multiplexer:#04x}"

    @property
    def is_matrix(self) -> bool:
        return any(bank.row is not None for bank in self.banks)

    @cached_property
    def cells(self) -> frozenset[str]:
        return frozenset(cell for bank in self.banks for cell in bank.cells.values())


@dataclass(frozen=True)
class Wiring:
    """A whole board. Pins of the Pi go by their BCM numbers."""

    chips: tuple[Chip, ...] = ()
    sensor: Literal["hall", "reed"] = "hall"
    interrupt_pins: tuple[int, ...] = ()
    reset_pin: int | None = None
    buttons: Mapping[Button, int] = field(default_factory=dict)

    @cached_property
    def cells(self) -> frozenset[str]:
        return frozenset(cell for chip in self.chips for cell in chip.cells)
