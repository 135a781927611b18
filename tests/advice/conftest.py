import pytest

from game.advice import shelf, solutions
from game.solver import solve


@pytest.fixture
def solved(monkeypatch):
    """The rule sets that get solved, by a worker that starts with none in its memory."""
    done = []

    def counted(rules):
        done.append(rules)
        return solve(rules)

    solutions._recent.clear()
    monkeypatch.setattr(shelf, "solve", counted)
    return done
