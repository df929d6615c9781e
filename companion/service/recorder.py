"""Writes what the sensors say as a trace, so that a bug report can be a file."""

from pathlib import Path

from companion.errors import BadInput
from companion.files.trace import FORMAT
from companion.tracking.cells import cell_order
from firmware.events import Event, Fault, Flicker, Lift, Place, Ready, Recovered

FLICKER_MS = 8  # its true length is not known, only that it was too short to count


class Recorder:
    """Each line reaches the file at once. Magnets present at the start are figures 1, 2, 3..."""

    def __init__(self, path: Path, board: str) -> None:
        self.path = path
        self.changes = 0
        self._began: float | None = None
        self._last_ms = 0
        self._on: set[str] = set()
        if path.is_file() and path.stat().st_size:
            raise BadInput(f"{path} exists already. Choose another name.")
        self._write(f"# format = {FORMAT}", f"# board = {' '.join(board.split())}")

    def hear(self, event: Event) -> None:
        match event:
            case Ready() if self._began is None:
                self._began, self._on = event.at, set(event.occupied)
                cells = sorted(event.occupied, key=cell_order)
                self._write(*(f"figure {n} {cell}" for n, cell in enumerate(cells, 1)))
            case Place() | Lift():
                self._edge(event.at, event.cell)
            case Flicker():
                self._edge(event.at, event.cell)
                self._last_ms += FLICKER_MS
                self._edge(event.at, event.cell)
            case Fault() | Recovered():
                word = "fault" if isinstance(event, Fault) else "recovered"
                cells = sorted(event.cells, key=cell_order)
                self._timed(event.at, f"{word} {' '.join(cells)}  # {event.part}")

    def _edge(self, at: float, cell: str) -> None:
        self._on ^= {cell}
        self.changes += 1
        self._timed(at, f"{'+' if cell in self._on else '-'}{cell}")

    def _timed(self, at: float, text: str) -> None:
        if self._began is not None:
            self._last_ms = max(self._last_ms, round((at - self._began) * 1000))
            self._write(f"{self._last_ms} {text}")

    def _write(self, *lines: str) -> None:
        try:
            with self.path.open("a", encoding="utf-8") as file:
                file.writelines(f"{line}\n" for line in lines)
        except OSError as error:
            raise BadInput(f"Cannot write {self.path}: {error.strerror}.") from error
