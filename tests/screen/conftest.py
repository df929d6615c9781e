from functools import cache

import pytest

from companion.files.scenarios import list_scenarios, scenario_folder

built_in_scenarios = cache(list_scenarios)


@pytest.fixture(autouse=True)
def same_dice(monkeypatch):
    """A game begun on the screen draws a fresh seed; in tests it is always this one."""
    monkeypatch.setattr("companion.game.starting.secrets.randbits", lambda bits: 7)


@pytest.fixture(autouse=True)
def scenarios_read_once(monkeypatch):
    monkeypatch.setattr(
        "companion.screen.menus.start.list_scenarios",
        lambda: list_scenarios() if scenario_folder().exists() else built_in_scenarios(),
    )
