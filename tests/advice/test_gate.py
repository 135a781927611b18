"""Heavy work queues at one gate, and play never does."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from time import sleep

import pytest
from django.db import connection, transaction

from config import waiting
from game.advice import gate, lanes, solution_cache
from game.advice.models import StoredSolution
from game.coach import backlog, skills
from game.engine.game_types import GameType
from game.engine.rules import from_query
from tests.accounts.people import WIN, together
from tests.coach.playing import careless, play_game, prefer
from tests.support.visitor import HTMX, Visitor

RULES = "rules=home&decks=2"


@contextmanager
def gate_taken():
    inside, done = threading.Event(), threading.Event()

    def work():
        with gate.turn():
            inside.set()
            done.wait(60)

    with ThreadPoolExecutor(1) as pool:
        pool.submit(work)
        inside.wait()
        try:
            yield
        finally:
            done.set()


def until(condition):
    for _ in range(3000):
        if condition():
            return
        sleep(0.01)
    pytest.fail("it never happened")


def in_line(count):
    until(lambda: len(gate._line) == count)


def test_first_come_first_served_and_a_long_job_gives_way():
    done = []

    def job(name, parts):
        with gate.turn():
            for _ in range(parts):
                done.append(name)
                assert gate.give_way(60)

    with ThreadPoolExecutor(3) as pool, gate_taken():
        for place, (name, parts) in enumerate([("long", 3), ("a", 1), ("b", 1)]):
            pool.submit(job, name, parts)
            in_line(place + 2)
    assert done == ["long", "a", "b", "long", "long"]


def test_a_failure_frees_the_gate():
    with pytest.raises(LookupError), gate.visit(1), gate.turn():
        raise LookupError
    assert not gate._line


def test_nobody_waits_in_a_transaction_or_takes_the_last_threads(transactional_db, monkeypatch):
    with gate_taken():
        with pytest.raises(gate.GateBusyError), transaction.atomic(), gate.turn():
            pass
        monkeypatch.setattr(lanes, "MOST_ASIDE", 0)
        with pytest.raises(gate.GateBusyError), gate.visit(600), gate.turn():
            pass
        assert Visitor().open("/records/export.json").text("h1") == "Working it out"


@pytest.mark.parametrize(
    "page",
    [
        "/strategy/?",
        "/guide/counting/?",
        "/hand/?hand=T,6&up=T&",
        "/indices/?shuffle=half&",
        "/bankroll/?",
    ],
)
def test_a_page_says_so_and_fills_in_by_itself(visitor, solved, page):
    with gate_taken():
        answer = visitor.open(page + RULES).response
        assert (answer.status_code, answer["Refresh"]) == (202, "1")
        assert "no-store" in answer["Cache-Control"]
        assert visitor.text("h1") == "Working it out"
        assert visitor.open("/strategy/?rules=home").response.status_code == 200
        assert visitor.fetch(page + RULES, headers=HTMX).status_code == 429
    assert solved == []


@pytest.mark.parametrize(
    "page",
    [
        "/bankroll/?bet=10&bankroll=500&hours=2",
        "/guide/what-an-evening-costs/?evenings=1000",
        "/guide/dealer/?rules=home&shuffle=sixth&even_money=no",
    ],
)
def test_costly_figures_queue_even_where_the_rules_are_solved(visitor, page):
    with gate_taken():
        assert visitor.open(page).response.status_code == 202
    assert visitor.open(page).response.status_code == 200


def test_a_request_that_was_refused_once_stays_refused():
    with gate.visit(0.01):
        with gate_taken(), pytest.raises(gate.GateBusyError), gate.turn():
            pass
        with pytest.raises(gate.GateBusyError), gate.turn():
            pass
    with gate.visit(0.01), gate.turn():
        assert len(gate._line) == 1


def test_json_waits_its_turn_and_only_then_is_told_to_retry(transactional_db, solved, monkeypatch):
    def ask():
        try:
            return Visitor().fetch(f"/strategy/?{RULES}&format=json")
        finally:
            connection.close()

    monkeypatch.setattr(waiting, "PAGE_PATIENCE", 0)
    with ThreadPoolExecutor(1) as pool:
        with gate_taken():
            with monkeypatch.context() as briefly:
                briefly.setattr(waiting, "OTHER_PATIENCE", 0.01)
                refused = ask()
            patient = pool.submit(ask)
            in_line(2)
        assert patient.result().status_code == 200
    assert (refused.status_code, refused["Retry-After"], refused.json()["wait"]) == (429, "1", 1)


def test_those_who_wait_for_one_solve_are_charged_once(transactional_db, solved, settings):
    def ask():
        try:
            return Visitor().fetch(f"/strategy/?{RULES}&format=json").status_code
        finally:
            connection.close()

    settings.SOLVES_PER_MINUTE = 1
    with ThreadPoolExecutor(1) as pool:
        with gate_taken():
            statuses = pool.submit(together, *[ask] * 4)
            in_line(5)
        assert statuses.result() == [200] * 4
    assert len(solved) == 1


def test_a_refused_payer_leaves_no_claim_for_others_to_wait_on(transactional_db, solved, settings):
    settings.SOLVES_PER_MINUTE = 1
    statuses = [Visitor().fetch(f"/strategy/?rules=home&decks={n}").status_code for n in (2, 3)]
    assert (statuses, StoredSolution.objects.count()) == ([200, 429], 1)


def test_a_move_goes_without_advice_which_then_catches_up(transactional_db, solved):
    visitor = Visitor().open(f"/play/?game=chips&{RULES}")
    prefer(visitor, hints=True)
    with gate_taken():
        visitor.play(WIN, htmx=True, bet=5)
        assert "ready in a moment" in visitor.text()
        assert not visitor.open().page.select(".best")
        assert visitor.move("stand", htmx=True).response.status_code == 200
    until(lambda: not gate._owed)
    assert solved == [from_query(RULES)]
    with gate_taken():
        assert visitor.open().play(WIN, bet=5).page.select(".best")


def test_a_short_game_is_graded_without_a_turn_and_a_long_one_waits(visitor):
    play_game(visitor.open().session_key, careless(1), 20)
    with gate_taken():
        assert visitor.open("/review/").response.status_code == 200
        play_game(visitor.session_key, careless(1), backlog.FEW + 1, GameType.CHIPS)
        assert visitor.open("/review/").text("h1") == "Working it out"


def test_nothing_is_graded_or_scheduled_inside_the_lock(transactional_db, monkeypatch):
    def noting(work, *arguments, **more):
        locked.append(connection.in_atomic_block)
        return work(*arguments, **more)

    locked, visitor = [], Visitor().open()
    monkeypatch.setattr(backlog, "mark_round", partial(noting, backlog.mark_round))
    monkeypatch.setattr(skills, "cell_of", partial(noting, skills.cell_of))
    play_game(visitor.session_key, careless(1), 20)
    visitor.open("/review/")
    assert set(locked) == {False}


def test_reading_a_stored_solution_writes_nothing(db, solved, django_assert_num_queries):
    solution_cache.solution_for(from_query(RULES))
    solution_cache._recent.clear()
    with django_assert_num_queries(1):
        solution_cache.solution_for(from_query(RULES))
