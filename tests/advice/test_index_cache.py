from dataclasses import replace
from functools import cache

import pytest

from game.advice import index_cache, solution_cache
from game.advice.index_cache import indices_for, known_indices
from game.advice.limits import SolverBusyError
from game.advice.models import StoredSolution
from game.engine.errors import RuleError
from game.engine.rules import HOME, STANDARD, Rules
from game.solver.index_solving import solve_indices

QUICK = Rules(decks=2, hands=1, double="none")
OTHER = replace(QUICK, shuffle="half")

some_indices = cache(lambda: solve_indices(QUICK))


@pytest.fixture
def searched(db, monkeypatch):
    """The rule sets whose indices get solved, by a worker that starts with none in its memory."""
    done = []
    monkeypatch.setattr(index_cache, "_recent", {})
    monkeypatch.setattr(index_cache.stored, "solve", lambda r: done.append(r) or some_indices())
    return done


def test_workers_share_one_solve_and_then_need_no_query(searched, django_assert_num_queries):
    assert known_indices(QUICK) is None
    first = indices_for(QUICK)
    index_cache._recent.clear()
    assert known_indices(QUICK) == first
    with django_assert_num_queries(0):
        assert indices_for(QUICK) is known_indices(QUICK)
    assert known_indices(OTHER) is None
    assert searched == [QUICK]


def test_solutions_do_not_crowd_out_indices(searched, solved, monkeypatch):
    monkeypatch.setattr(solution_cache.stored, "most_stored", 1)
    indices_for(QUICK)
    solution_cache.solution_for(QUICK)
    assert StoredSolution.objects.count() == 2


def test_new_indices_are_rationed(searched, settings, rf):
    settings.SOLVES_PER_MINUTE = 3
    request = rf.get("/")
    indices_for(QUICK, request)
    with pytest.raises(SolverBusyError):
        indices_for(OTHER, request)
    indices_for(STANDARD, request)
    assert searched == [QUICK, STANDARD]


def test_there_are_none_without_a_shoe_to_count():
    assert known_indices(HOME) is None
    with pytest.raises(RuleError, match="nothing to count"):
        indices_for(HOME)
