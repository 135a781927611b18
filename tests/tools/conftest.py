import pytest

from game.solver import counted_trip


@pytest.fixture
def few_shoes(monkeypatch):
    monkeypatch.setattr(counted_trip, "_SHOES", 4096)
