"""An I2C bus with the manners of `busio.I2C`, time on the wire, and failures to order."""

import threading
import time
from collections.abc import Callable

from firmware.sim.chips import SimExpander, SimMultiplexer
from firmware.wiring import Wiring

BYTE_TIME = 9 / 100_000  # eight bits and an acknowledgement at 100 kHz
CALL_TIME = 3 / 100_000  # start, restart and stop
SHORTEST_SLEEP = 0.002


class SimBus:
    """With `real_time`, calls take as long as they would on the wire."""

    def __init__(self, wiring: Wiring, real_time: bool = False) -> None:
        self.expanders = {
            chip.name: SimExpander(chip, wiring.sensor == "reed") for chip in wiring.chips
        }
        self.multiplexers = {
            chip.channel.multiplexer: SimMultiplexer() for chip in wiring.chips if chip.channel
        }
        self.calls = self.bytes = 0
        self.fails: Callable[[], bool] = lambda: False  # asked on each call
        self.lock = threading.RLock()  # guards every simulated part
        self._real_time = real_time
        self._owed = 0.0
        self._taken = False
        self._by_address: dict[int, list[SimExpander]] = {}
        for expander in self.expanders.values():
            self._by_address.setdefault(expander.chip.address, []).append(expander)

    def reset(self) -> None:
        with self.lock:
            for expander in self.expanders.values():
                expander.reset()
            for multiplexer in self.multiplexers.values():
                multiplexer.reset()

    def try_lock(self) -> bool:
        was_taken, self._taken = self._taken, True
        return not was_taken

    def unlock(self) -> None:
        self._taken = False

    def writeto(
        self, address: int, buffer: bytes, *, start: int = 0, end: int | None = None
    ) -> None:
        self._transfer(address, buffer[start:end], 0)

    def readfrom_into(
        self, address: int, buffer: bytearray, *, start: int = 0, end: int | None = None
    ) -> None:
        buffer[start:end] = self._transfer(address, b"", len(buffer[start:end]))

    def writeto_then_readfrom(
        self,
        address: int,
        buffer_out: bytes,
        buffer_in: bytearray,
        *,
        out_start: int = 0,
        out_end: int | None = None,
        in_start: int = 0,
        in_end: int | None = None,
    ) -> None:
        count = len(buffer_in[in_start:in_end])
        buffer_in[in_start:in_end] = self._transfer(address, buffer_out[out_start:out_end], count)

    def _transfer(self, address: int, out: bytes, count: int) -> bytearray:
        with self.lock:
            self.calls += 1
            answer = None
            if not self.fails():
                for device in self._listening(address):
                    device.write(out)
                    data = device.read(count)
                    # Two chips that answer together pull the line low for each other.
                    answer = data if answer is None else bytearray(map(int.__and__, answer, data))
            size = 1 if answer is None else 1 + len(out) + count + bool(out and count)
            self.bytes += size
        if self._real_time:
            self._spend(size * BYTE_TIME + CALL_TIME)
        if answer is None:
            raise OSError(121, "Remote I/O error")
        return answer

    def _listening(self, address: int) -> list[SimExpander] | list[SimMultiplexer]:
        if multiplexer := self.multiplexers.get(address):
            return [multiplexer] if multiplexer.present and not multiplexer.hung else []
        listening = []
        for expander in self._by_address.get(address, ()):
            if channel := expander.chip.channel:
                multiplexer = self.multiplexers[channel.multiplexer]
                if not (multiplexer.channels >> channel.number & 1 and multiplexer.present):
                    continue
            if expander.present and not expander.hung:
                listening.append(expander)
        return listening

    def _spend(self, seconds: float) -> None:
        """Sleeps come in lumps, since very short ones overshoot."""
        self._owed += seconds
        if self._owed >= SHORTEST_SLEEP:
            began = time.monotonic()
            time.sleep(self._owed)
            self._owed = max(self._owed - (time.monotonic() - began), -SHORTEST_SLEEP)
