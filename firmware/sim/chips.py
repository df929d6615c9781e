"""An MCP23017 and a TCA9548A, register by register, as seen from the bus."""

from firmware.wiring import Chip

# Port A's register with IOCON.BANK = 0; port B's is the next.
IODIR, IPOL, GPINTEN, DEFVAL, INTCON, IOCON, GPPU, INTF, INTCAP, GPIO, OLAT = range(0, 22, 2)
REGISTERS = 22
SEQOP = 0x20


class SimExpander:
    """With its sensors. A hall sensor drives its pin both ways; an open reed lets it float."""

    def __init__(self, chip: Chip, reeds: bool) -> None:
        self.chip = chip
        self.present = True
        self.hung = False  # deaf until it is reset
        self._reeds = reeds
        self._places = {
            cell: (bank.row, pin) for bank in chip.banks for pin, cell in bank.cells.items()
        }
        self._wired = sum({1 << pin for _, pin in self._places.values()})
        self._closed = {bank.row: 0 for bank in chip.banks}
        self.reset()

    def reset(self) -> None:
        self.hung = False
        self.registers = bytearray(REGISTERS)
        self._store(IODIR, 0xFFFF)
        self._pointer = 0
        self._update()

    def sense(self, cell: str, magnet: bool) -> None:
        row, pin = self._places[cell]
        self._closed[row] = self._closed[row] & ~(1 << pin) | magnet << pin
        self._update()

    def word(self, register: int) -> int:
        return self.registers[register] | self.registers[register + 1] << 8

    @property
    def interrupting(self) -> bool:
        return self.present and self.word(INTF) != 0

    def write(self, data: bytes | bytearray) -> None:
        if not data:
            return
        self._pointer = data[0] % REGISTERS
        if len(data) == 1:
            return
        for value in data[1:]:
            port, register = self._pointer & 1, self._pointer & ~1
            if register == IOCON:
                self._store(IOCON, (value & 0xFE) * 0x101)
            elif register == GPIO:
                self.registers[OLAT + port] = value
            elif register not in (INTF, INTCAP):
                self.registers[self._pointer] = value
            self._step()
        self._update()

    def read(self, count: int) -> bytearray:
        registers = self.registers
        if self._pointer == GPIO and count == 2 and not registers[IOCON] & SEQOP:
            # Nearly every read is this one, and whole games are played through it.
            self._pointer, registers[INTF], registers[INTF + 1] = OLAT, 0, 0
            return registers[GPIO:OLAT]
        data = bytearray(count)
        for index in range(count):
            pointer = self._pointer
            data[index] = registers[pointer]
            if INTCAP <= pointer < OLAT:
                registers[INTF + (pointer & 1)] = 0
            self._step()
        return data

    def _step(self) -> None:
        if self.registers[IOCON] & SEQOP:
            self._pointer ^= 1
        else:
            self._pointer = (self._pointer + 1) % REGISTERS

    def _store(self, register: int, value: int) -> None:
        self.registers[register : register + 2] = value.to_bytes(2, "little")

    def _update(self) -> None:
        inputs, before = self.word(IODIR), self.word(GPIO)
        port = (self._levels() ^ self.word(IPOL)) & inputs | self.word(OLAT) & ~inputs
        self._store(GPIO, port)
        compare = self.word(INTCON)
        reference = self.word(DEFVAL) & compare | before & ~compare
        causes = (port ^ reference) & self.word(GPINTEN) & inputs
        for side, shift in enumerate((0, 8)):
            if causes >> shift & 0xFF and not self.registers[INTF + side]:
                self.registers[INTF + side] = causes >> shift & 0xFF
                self.registers[INTCAP + side] = port >> shift & 0xFF

    def _levels(self) -> int:
        low = self.chip.active_low
        driving = ~self.word(IODIR) & (~self.word(OLAT) if low else self.word(OLAT))
        active = 0
        for row, closed in self._closed.items():
            if row is None or driving >> row & 1:
                active |= closed
        # A floating pin reads low here: the worst case, since it looks like a magnet.
        idle = self.word(GPPU)
        if not self._reeds:
            idle = idle | self._wired if low else idle & ~self._wired
        return idle & ~active if low else idle | active


class SimMultiplexer:
    def __init__(self) -> None:
        self.present = True
        self.hung = False
        self.channels = 0

    def reset(self) -> None:
        self.hung = False
        self.channels = 0

    def write(self, data: bytes | bytearray) -> None:
        if data:
            self.channels = data[-1]

    def read(self, count: int) -> bytearray:
        return bytearray([self.channels] * count)
