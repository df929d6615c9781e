"""Where a user's games, squads, scenarios, boards and settings live."""

import os
from pathlib import Path

from platformdirs import user_data_path


def home() -> Path:
    chosen = os.environ.get("HANDHOLD_HOME")
    return Path(chosen).expanduser() if chosen else user_data_path("handhold", appauthor=False)
