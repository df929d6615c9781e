"""The I2C bus, and the way through its TCA9548A multiplexers to a chip."""

import errno
from collections.abc import Iterable
from typing import Protocol

from firmware.wiring import Channel, Chip


class I2C(Protocol):
    """The part of `busio.I2C` that we and the expander driver use."""

    def try_lock(self) -> bool: ...

    def unlock(self) -> None: ...

    def writeto(self, address: int, buffer: bytes, /) -> None: ...

    def readfrom_into(self, address: int, buffer: bytearray, /) -> None: ...


class Bus:
    def __init__(self, i2c: I2C, chips: Iterable[Chip]) -> None:
        self.i2c = i2c
        self._chips = tuple(chips)
        # An earlier run may have left any of them open.
        self._maybe_open = {chip.channel.multiplexer for chip in self._chips if chip.channel}

    def select(self, channel: Channel | None) -> None:
        """Connect this channel and no other, or raise OSError: channels share chip addresses."""
        if channel is None:
            return
        others = sorted(self._maybe_open - {channel.multiplexer})
        if [address for address in others if not self.close(address)]:
            self._check_nothing_else_answers(channel)
        self._maybe_open.add(channel.multiplexer)
        self._write(channel.multiplexer, 1 << channel.number)

    def reaches(self, chip: Chip) -> bool:
        try:
            self.select(chip.channel)
        except OSError:
            return False
        return self.answers(chip.address)

    def answers(self, address: int) -> bool:
        self._lock()
        try:
            self.i2c.readfrom_into(address, bytearray(1))
        except OSError:
            return False
        finally:
            self.i2c.unlock()
        return True

    def close(self, multiplexer: int) -> bool:
        try:
            self._write(multiplexer, 0)
        except OSError:
            return False
        self._maybe_open.discard(multiplexer)
        return True

    def _check_nothing_else_answers(self, channel: Channel) -> None:
        """A multiplexer that will not close is harmless if it has gone, and its chips with it."""
        self._write(channel.multiplexer, 0)
        if any(self.answers(chip.address) for chip in self._chips if chip.channel == channel):
            raise OSError(errno.EBUSY, "another multiplexer will not close")

    def _write(self, address: int, value: int) -> None:
        self._lock()
        try:
            self.i2c.writeto(address, bytes([value]))
        finally:
            self.i2c.unlock()

    def _lock(self) -> None:
        if not self.i2c.try_lock():
            raise OSError(errno.EBUSY, "the bus is in use")
