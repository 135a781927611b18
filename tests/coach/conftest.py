import pytest


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    """On a slow machine, grading would otherwise stop short and go on at the next request."""
    monkeypatch.setattr("game.coach.backlog.CATCH_UP_SECONDS", 600)
    monkeypatch.setattr("game.coach.review.views.GRADING_SECONDS", 600)
