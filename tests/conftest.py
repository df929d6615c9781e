import os

import pytest
from hypothesis import settings

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees, or touches, the real user's saves."""
    monkeypatch.setenv("HANDHOLD_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def impatient_disk(monkeypatch):
    """Waiting for the disk guards only against power cuts, which no test can cause."""
    monkeypatch.setattr("companion.saves.file.SYNCHRONOUS", "OFF")
