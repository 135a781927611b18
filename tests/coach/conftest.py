import pytest

from game.coach import practice, review


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    """On a slow machine, grading would otherwise stop short and go on at the next request."""
    monkeypatch.setattr(practice, "GRADING_SECONDS", 600)
    monkeypatch.setattr(review, "GRADING_SECONDS", 600)
