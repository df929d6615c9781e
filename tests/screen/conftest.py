import pytest


@pytest.fixture(autouse=True)
def same_dice(monkeypatch):
    """A game begun on the screen draws a fresh seed; in tests it is always this one."""
    monkeypatch.setattr("companion.game.starting.secrets.randbits", lambda bits: 7)
