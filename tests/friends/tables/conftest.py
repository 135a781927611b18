from time import time

import pytest


@pytest.fixture(autouse=True)
def still_clock(monkeypatch):
    """Only `wait` moves a table's clock, however slow the machine."""
    now = time()
    monkeypatch.setattr("game.friends.tables.keeping.now", lambda: now)
