"""Heavy work waits in a few places, and play never does."""

from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from time import sleep

import pytest
from django.db import connection

from game.advice import heavy_work, helper, solution_cache
from game.coach import backlog, skills
from game.engine.game_types import GameType
from game.engine.rules import from_query
from game.solver import solve
from tests.accounts.people import WIN, together
from tests.advice.workers import places_left, until
from tests.coach.playing import careless, play_game, prefer
from tests.records.pages.pasts import lengthen
from tests.support.visitor import HTMX, Visitor

RULES = "rules=home&decks=2"


def test_jobs_run_one_at_a_time():
    def job(name):
        with heavy_work.queued():
            done.append(name)
            sleep(0.01)
            done.append(name)

    done = []
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(job, range(4)))
    assert done[::2] == done[1::2]


def test_a_job_needs_one_place_whatever_it_solves_and_a_failure_frees_it(solved):
    with places_left(1):
        with pytest.raises(LookupError), heavy_work.queued():
            raise LookupError
        with heavy_work.queued():
            assert solution_cache.solution_for(from_query(RULES))


def test_a_download_keeps_a_place_until_it_is_read_or_left(visitor):
    saved, _ = play_game(visitor.open().session_key, careless(1), 20, GameType.CHIPS)
    with places_left():
        assert visitor.fetch("/records/export.json").streaming
        lengthen(saved, 600)
        assert visitor.open("/records/export.json").text("h1") == "Working it out"
        assert visitor.response.status_code == 429
    with places_left(1):
        stream = heavy_work.streamed(iter("ab"))
        assert (next(stream), heavy_work._places.acquire(blocking=False)) == ("a", False)
        stream.close()
        assert "".join(heavy_work.streamed(iter("ab"))) == "ab"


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
    with places_left():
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
    with places_left():
        assert visitor.open(page).response.status_code == 202
    assert visitor.open(page).response.status_code == 200


def test_json_is_told_to_retry(visitor, solved):
    with places_left():
        refused = visitor.fetch(f"/strategy/?{RULES}&format=json")
    assert (refused.status_code, refused["Retry-After"], refused.json()["wait"]) == (429, "1", 1)


def test_those_who_wait_for_one_solve_are_charged_once(transactional_db, solved, settings):
    def ask():
        try:
            return Visitor().fetch(f"/strategy/?{RULES}&format=json").status_code
        finally:
            connection.close()

    settings.SOLVES_PER_MINUTE = 1
    assert together(*[ask] * 4) == [200] * 4
    assert Visitor().fetch("/strategy/?rules=home&decks=3").status_code == 429
    assert len(solved) == 1


def test_a_move_goes_without_advice_which_then_catches_up(visitor, solved, monkeypatch):
    visitor.open(f"/play/?game=chips&{RULES}")
    prefer(visitor, hints=True)
    jobs = {}
    monkeypatch.setattr(helper, "submit", lambda _, rules: jobs.setdefault(rules, Future()))
    with pytest.raises(heavy_work.BusyError):
        solution_cache.solution_for(from_query("rules=home&decks=3"), wait=False)
    try:
        assert "ready in a moment" in visitor.play(WIN, htmx=True, bet=5).text()
        assert not visitor.open().page.select(".best")
        assert visitor.move("stand", htmx=True).response.status_code == 200
    finally:
        for rules, job in jobs.items():
            job.set_result(solve(rules).to_bytes())
    until(solution_cache.helper_is_idle)
    with places_left():
        assert visitor.open().play(WIN, bet=5).page.select(".best")


def test_a_short_game_is_graded_without_queueing_and_a_long_one_waits(visitor):
    play_game(visitor.open().session_key, careless(1), 20)
    with places_left():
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
