"""What Linux says about this computer. Anywhere else, every answer is no or nothing."""

import os
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Machine:
    root: Path = Path("/")

    @property
    def model(self) -> str:
        return _read(self.root / "proc/device-tree/model")

    @property
    def is_pi(self) -> bool:
        return self.model.startswith("Raspberry Pi")

    @property
    def screen_plugged_in(self) -> bool:
        return "connected" in map(_read, self.find("sys/class/drm/card*-*/status"))

    @property
    def undervoltage(self) -> bool:
        return any(
            _read(folder / "name") == "rpi_volt" and _read(folder / "in0_lcrit_alarm") == "1"
            for folder in self.find("sys/class/hwmon/*")
        )

    @property
    def service_board(self) -> str | None:
        """The board that was given to the installer."""
        options = _read(self.root / "etc/default/handhold")
        named = re.search(r"^HANDHOLD_OPTIONS=.*--board +([^\s\"']+)", options, re.MULTILINE)
        if not named:
            return None
        file = self.root / f"var/lib/handhold/boards/{named[1]}.toml"
        return str(file) if os.access(file, os.R_OK) else named[1]

    def find(self, pattern: str) -> list[Path]:
        return sorted(self.root.glob(pattern))

    def denies(self, pattern: str) -> bool:
        """There are such devices, and this user may open none of them."""
        devices = self.find(pattern)
        return bool(devices) and not any(os.access(each, os.R_OK | os.W_OK) for each in devices)

    def service_state(self) -> str | None:
        """As systemd names it, such as `running`, `auto-restart` or `dead`."""
        if not self.find("etc/systemd/system/handhold.service"):
            return None
        ask = ["systemctl", "show", "--property=SubState", "--value", "handhold.service"]
        try:
            answer = subprocess.run(ask, capture_output=True, text=True, timeout=5, check=True)
        except (OSError, subprocess.SubprocessError):
            return "unknown"
        return answer.stdout.strip()


def _read(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8", errors="replace").strip("\0\n ")
    except OSError:
        return ""
