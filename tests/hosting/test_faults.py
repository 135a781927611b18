import os
import resource
import signal
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager

import pytest

from benchmarks import faults
from tests.accounts.people import sign_up, together
from tests.hosting.site import next_move, play, revision
from tests.support.server import children
from tests.support.visitor import RemoteVisitor

# What PostgreSQL answers when its disk is full, with a row quoted for good measure.
FULL = """
CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS
$$ BEGIN RAISE disk_full USING MESSAGE = 'No space left on device', DETAIL = NEW::text; END $$;
CREATE TRIGGER no_room BEFORE UPDATE ON accounts_session FOR EACH ROW EXECUTE FUNCTION no_room();
CREATE TRIGGER no_room BEFORE UPDATE ON records_player FOR EACH ROW EXECUTE FUNCTION no_room()
"""


def test_kill_9_loses_and_doubles_nothing(transactional_db):
    players = faults.run(count=12, kills=2)
    assert sum(len(player.acknowledged) for player in players) >= 5 * 12


@pytest.fixture
def running(site):
    """A guest and an account, who have given every thread a connection."""
    server = site.start(1)
    players = [RemoteVisitor(server.url).open(), sign_up(RemoteVisitor(server.url)).open()]
    together(*(players[0].tab().open for _ in range(12)))
    return server, [play(player, 2) for player in players]


@contextmanager
def refused_then_resumed(site, players, fault):
    """Moves during the fault get a 503 and change nothing. Sent again afterwards, they count."""
    forms, turns = [next_move(each) for each in players], [revision(each) for each in players]
    with fault:
        together(*(lambda p=p, f=f: p.send(*f) for p, f in zip(players, forms, strict=True)))
        for player in players:
            assert player.response.status_code == 503
            assert player.response.headers["Retry-After"] == "5"
            assert "no-store" in player.response.headers["Cache-Control"]
            assert "Nothing of yours is lost" in player.text()
        yield
    for player, form, before in zip(players, forms, turns, strict=True):
        assert revision(player.open()) == before
        assert revision(player.send(*form)) == before + 1
    nothing_fails(players[0])
    assert "Service Unavailable: /play/ (" in site.log
    assert not any(word in site.log for word in ("secret", players[0].session_key, "Traceback"))


def nothing_fails(player):
    tabs = together(*(player.tab().open for _ in range(12)))
    assert {tab.response.status_code for tab in tabs} == {200}


@contextmanager
def locked(site):
    with site.connect() as database:
        database.execute("LOCK accounts_session" if site.on_postgres else "BEGIN IMMEDIATE")
        yield


@contextmanager
def out_of_disk(site, server):
    if site.on_postgres:
        site.sql(FULL)
        yield
        site.sql("DROP FUNCTION no_room CASCADE")
        return
    [worker] = server.workers
    size = (site.folder / "data" / "upcard.sqlite3-wal").stat().st_size
    usual = resource.prlimit(worker, resource.RLIMIT_FSIZE)
    resource.prlimit(worker, resource.RLIMIT_FSIZE, (size + 100, usual[1]))
    yield
    resource.prlimit(worker, resource.RLIMIT_FSIZE, usual)


@contextmanager
def stopped(postgres, mode):
    postgres.stop(mode)
    try:
        yield
    finally:
        postgres.start()


@contextmanager
def frozen(postgres):
    os.kill(postgres.pid, signal.SIGSTOP)
    processes = children(postgres.pid)
    try:
        for pid in processes:
            os.kill(pid, signal.SIGSTOP)
        yield
    finally:
        for pid in (*processes, postgres.pid):
            os.kill(pid, signal.SIGCONT)


def test_the_database_locked(site, running):
    with refused_then_resumed(site, running[1], locked(site)):
        assert "lock" in site.log


def test_the_database_out_of_disk(site, running):
    server, players = running
    with refused_then_resumed(site, players, out_of_disk(site, server)):
        assert players[0].fetch("/records/").ok
        assert players[0].fetch("/healthz").status_code == 503
    assert players[0].fetch("/healthz").ok


def test_the_database_stopped(postgres, site, running):
    server, players = running
    with refused_then_resumed(site, players, stopped(postgres, "immediate")):
        stranger = RemoteVisitor(server.url)
        assert stranger.fetch("/healthz").status_code == 503
        assert stranger.fetch("/strategy/?format=json").ok
        reply = stranger.fetch("/strategy/?decks=3&format=json")
        assert (reply.status_code, list(reply.json())) == (503, ["error"])
        for path in ("/", "/guide/", "/records/", "/practice/", "/accounts/", "/admin/", "/lost/"):
            assert players[1].fetch(path).status_code == 503, path
    assert stranger.fetch("/healthz").ok


def test_a_move_waits_for_a_frozen_database_and_then_counts_once(postgres, running):
    player = running[1][0]
    before = revision(player)
    with ThreadPoolExecutor(1) as pool, frozen(postgres):
        move = pool.submit(player.send, *next_move(player))
        assert not wait([move], timeout=1).done
    assert revision(move.result()) == revision(player.open()) == before + 1
    nothing_fails(player)


def test_a_new_connection_gives_up_on_a_frozen_database(postgres, site):
    stranger = RemoteVisitor(site.start(1).url)
    with frozen(postgres):
        assert stranger.fetch("/healthz").status_code == 503
    assert stranger.fetch("/healthz").ok


@pytest.mark.parametrize("mode", ["fast", "immediate"])
def test_a_restart_between_requests_fails_none(postgres, running, mode):
    postgres.stop(mode)
    postgres.start()
    nothing_fails(running[1][0])
