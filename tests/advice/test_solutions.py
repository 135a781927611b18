from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta
from threading import Barrier

import pytest
from django.db import connection
from django.utils import timezone

from game.advice import solution_cache, stored_solutions
from game.advice.models import StoredSolution
from game.advice.solution_cache import solution_for, warm
from game.engine.rules import HOME, READY_MADE, STANDARD
from game.solver import cache_key, solve

CUSTOM = replace(HOME, soft17="hit")


def another_worker():
    solution_cache._recent.clear()


def test_ready_made_sets_need_no_database(solved):
    warm()
    for rules in (*READY_MADE.values(), replace(STANDARD, shuffle="half")):
        assert solution_for(rules).rules == rules
    assert solved == []


def test_a_second_look_costs_no_query(db, solved, django_assert_num_queries):
    first = solution_for(CUSTOM)
    with django_assert_num_queries(0):
        assert solution_for(CUSTOM) is first


def test_another_worker_takes_the_stored_solution(db, solved):
    first = solution_for(CUSTOM)
    another_worker()
    twin = replace(CUSTOM, shuffle="half")
    second = solution_for(twin)
    assert solved == [CUSTOM]
    assert (second.rules, second.expectation) == (twin, first.expectation)
    assert second.chart == first.chart


@pytest.mark.parametrize(
    "damage", [lambda data: data[:-8], lambda data: data[::-1], lambda _: b"x"]
)
def test_a_damaged_row_is_solved_again_and_mended(db, solved, damage):
    right = solution_for(CUSTOM)
    StoredSolution.objects.update(data=damage(right.to_bytes()))
    for _ in range(2):
        another_worker()
        assert solution_for(CUSTOM).expectation == right.expectation
    assert solved == [CUSTOM, CUSTOM]


def test_the_database_drops_what_was_used_longest_ago(db, solved, monkeypatch):
    monkeypatch.setattr(solution_cache.stored, "most_stored", 2)
    monkeypatch.setattr(stored_solutions, "NOTE_USE_EVERY", timedelta())
    first, second, third = (replace(CUSTOM, decks=decks) for decks in (2, 3, 4))
    for rules in (first, second, first, third):
        another_worker()
        solution_for(rules)
    assert set(StoredSolution.objects.values_list("key", flat=True)) == {
        cache_key(first),
        cache_key(third),
    }


def test_a_workers_memory_drops_what_was_used_longest_ago(solved, monkeypatch):
    monkeypatch.setattr(solution_cache.stored, "fetch_or_solve", lambda rules, pay: object())
    first, second, *others = [
        replace(CUSTOM, decks=decks, shuffle=shuffle)
        for decks in range(2, 9)
        for shuffle in (CUSTOM.shuffle, "half")
    ][: solution_cache.MOST_IN_MEMORY + 1]
    for rules in (first, second, first, *others):
        solution_for(rules)
    assert set(solution_cache._recent) == {first, *others}


def test_rules_asked_for_at_the_same_moment_are_solved_once(transactional_db, solved):
    together = Barrier(4)

    def ask(_):
        together.wait()
        try:
            return solution_for(CUSTOM).expectation
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(ask, range(4))) == {solve(CUSTOM).expectation}
    assert solved == [CUSTOM]


@pytest.mark.parametrize("age", [timedelta(minutes=1), timedelta(days=-1)])
def test_a_dead_workers_claim_is_taken_over(transactional_db, solved, monkeypatch, age):
    monkeypatch.setattr(solution_cache.stored, "patience", timedelta(seconds=0.1))
    StoredSolution.objects.create(key=cache_key(CUSTOM), used_at=timezone.now() - age)
    solution = solution_for(CUSTOM)
    assert bytes(StoredSolution.objects.get().data) == solution.to_bytes()


def test_nobody_waits_inside_a_transaction(db, solved, monkeypatch):
    monkeypatch.setattr(stored_solutions, "sleep", lambda _: pytest.fail("it waited"))
    StoredSolution.objects.create(key=cache_key(CUSTOM), used_at=timezone.now())
    assert solution_for(CUSTOM).rules == CUSTOM
