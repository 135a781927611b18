from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from django.conf import settings
from django.core.cache import caches

from game.advice import solution_cache
from game.advice.heavy_work import AllowanceError
from game.advice.solution_cache import indices_for, known_indices, solution_for, warm
from game.engine.errors import RuleError
from game.engine.rules import HOME, READY_MADE, STANDARD, Rules
from game.solver import cache_key, solve
from tests.advice.workers import another_worker
from tests.solver.solved import indices

CUSTOM = replace(HOME, soft17="hit")
QUICK = Rules(decks=2, hands=1, double="none")
OTHER = replace(QUICK, shuffle="half")


@pytest.fixture
def quick_indices(monkeypatch):
    monkeypatch.setattr(solution_cache, "solve_indices", lambda rules: indices(QUICK))
    yield
    another_worker()
    caches["solver"].clear()


def test_ready_made_sets_need_no_helper(solved):
    warm()
    for rules in (*READY_MADE.values(), replace(STANDARD, shuffle="half")):
        assert solution_for(rules).rules == rules
    assert solved == []


def test_a_worker_remembers_and_another_takes_what_it_shared(solved):
    first = solution_for(CUSTOM)
    assert solution_for(CUSTOM) is first
    another_worker()
    twin = replace(CUSTOM, shuffle="half")
    second = solution_for(twin)
    assert solved == [CUSTOM]
    assert (second.rules, second.expectation) == (twin, first.expectation)
    assert second.chart == first.chart


@pytest.mark.parametrize("of_file", [True, False])
@pytest.mark.parametrize("damage", [lambda d: d[:-8], lambda d: d[::-1], lambda _: b""])
def test_what_is_damaged_is_solved_again_and_mended(solved, damage, of_file):
    right = solution_for(CUSTOM)
    another_worker()
    if of_file:
        [file] = (settings.DATA_FOLDER / "solved").iterdir()
        file.write_bytes(damage(file.read_bytes()))
    else:
        caches["solver"].set(cache_key(CUSTOM), damage(right.to_bytes()))
    for _ in range(2):
        assert solution_for(CUSTOM).expectation == right.expectation
        another_worker()
    assert solved == [CUSTOM, CUSTOM]


def test_a_workers_memory_drops_what_was_used_longest_ago(solved, monkeypatch):
    monkeypatch.setattr(solution_cache, "_shared", lambda key, read: object())
    first, second, *others = [
        replace(CUSTOM, decks=decks, shuffle=shuffle)
        for decks in range(2, 9)
        for shuffle in (CUSTOM.shuffle, "half")
    ][: solution_cache.MOST_SOLUTIONS + 1]
    for rules in (first, second, first, *others):
        solution_for(rules)
    assert set(solution_for.cache) == {first, *others}
    another_worker()


def test_rules_asked_for_at_the_same_moment_are_solved_once(solved):
    with ThreadPoolExecutor(4) as pool:
        found = {each.expectation for each in pool.map(solution_for, [CUSTOM] * 4)}
    assert (found, solved) == ({solve(CUSTOM).expectation}, [CUSTOM])


def test_a_move_does_not_wait_for_indices_and_has_them_solved(solved):
    assert known_indices(QUICK, None) is None
    another_worker()
    assert known_indices(QUICK, None) is indices_for(QUICK) == indices(QUICK)
    assert solved == [QUICK]


def test_new_indices_are_rationed(db, solved, quick_indices, settings, rf):
    settings.SOLVES_PER_MINUTE = 3
    request = rf.get("/")
    indices_for(QUICK, request)
    with pytest.raises(AllowanceError):
        indices_for(OTHER, request)
    indices_for(STANDARD, request)
    assert solved == [QUICK, STANDARD]


def test_there_are_no_indices_without_a_shoe_to_count():
    assert known_indices(HOME, None) is None
    with pytest.raises(RuleError, match="nothing to count"):
        indices_for(HOME)
