import pytest

from game.advice import solution_cache
from game.solver import solve


@pytest.fixture
def solved(monkeypatch):
    """The rule sets that get solved, by a worker that starts with none in its memory."""
    done = []

    def counted(rules):
        done.append(rules)
        return solve(rules)

    solution_cache._recent.clear()
    monkeypatch.setattr(solution_cache.stored, "solve", counted)
    return done
