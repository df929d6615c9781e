"""Finds the chips of a board whose wiring is not yet known."""

from collections.abc import Iterator
from dataclasses import replace

from firmware.bus import I2C, Bus
from firmware.wiring import (
    CHANNELS,
    CHIP_ADDRESSES,
    MULTIPLEXER_ADDRESSES,
    OUTPUT_ONLY,
    PIN_NAMES,
    Bank,
    Channel,
    Chip,
    Wiring,
)

TRIES = 3
INPUTS = [pin for pin in range(len(PIN_NAMES)) if pin not in OUTPUT_ONLY]


def discover(i2c: I2C, like: Wiring) -> Wiring:
    """A wiring in which every input of every chip found is a cell, named after its pin.

    The rows of a matrix are taken from `like`, since it is not safe to drive pins on a guess.
    """
    matrices = {(chip.channel, chip.address): chip for chip in like.chips if chip.is_matrix}
    chips = []
    for channel, address in _survey(i2c):
        direct = Chip(address, (Bank(dict.fromkeys(INPUTS, "")),), channel)
        chip = matrices.get((channel, address), direct)
        chips.append(replace(chip, banks=tuple(_named(chip, bank) for bank in chip.banks)))
    return replace(like, chips=tuple(chips))


def _named(chip: Chip, bank: Bank) -> Bank:
    row = "" if bank.row is None else f" by {PIN_NAMES[bank.row]}"
    return Bank({pin: f"{PIN_NAMES[pin]}{row} of {chip.name}" for pin in bank.cells}, bank.row)


def _survey(i2c: I2C) -> Iterator[tuple[Channel | None, int]]:
    bare = Bus(i2c, ())
    multiplexers = [address for address in MULTIPLEXER_ADDRESSES if _found(bare, address)]
    for address in multiplexers:
        any(bare.close(address) for _ in range(TRIES))
    direct = [address for address in CHIP_ADDRESSES if _found(bare, address)]
    yield from ((None, address) for address in direct)
    possible = [
        Chip(address, (), Channel(multiplexer, number))
        for multiplexer in multiplexers
        for number in CHANNELS
        for address in CHIP_ADDRESSES
        if address not in direct
    ]
    bus = Bus(i2c, possible)
    for chip in possible:
        if any(bus.reaches(chip) for _ in range(TRIES)):
            yield chip.channel, chip.address


def _found(bus: Bus, address: int) -> bool:
    return any(bus.answers(address) for _ in range(TRIES))
