"""Real gunicorn and its helper, with more visitors asking for heavy work than it has threads."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from django.conf import settings

from tests.advice.workers import until
from tests.hosting.site import play
from tests.support.server import children
from tests.support.visitor import RemoteVisitor

WAITING, ASKING = settings.THREADS // 2, settings.THREADS + 4


def solve(server, decks):
    return RemoteVisitor(server.url).fetch(f"/strategy/?rules=home&decks={decks}&format=json")


def helpers(server):
    [worker] = server.workers
    commands = {pid: Path(f"/proc/{pid}/cmdline").read_text() for pid in children(worker)}
    return [pid for pid, command in commands.items() if "spawn_main" in command]


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().split()[2] != "Z"
    except OSError:
        return False


def test_play_goes_on_while_the_helper_stands_still_and_a_dead_one_is_replaced(site):
    server = site.start(1)
    player = play(RemoteVisitor(server.url).open(), 4)
    assert solve(server, 2).ok
    [first] = helpers(server)
    assert os.getpriority(os.PRIO_PROCESS, first) > os.getpriority(os.PRIO_PROCESS, 0)
    os.kill(first, signal.SIGSTOP)
    with ThreadPoolExecutor(ASKING) as pool:
        try:
            replies = [pool.submit(solve, server, 3 + n % 2) for n in range(ASKING)]
            until(lambda: sum(reply.done() for reply in replies) == ASKING - WAITING)
            play(player, 10)
            assert sum(not reply.done() for reply in replies) == WAITING
        finally:
            os.kill(first, signal.SIGKILL)
        assert {reply.result().headers["Retry-After"] for reply in replies} == {"1"}
    assert solve(server, 3).ok
    assert helpers(server) not in ([], [first])


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT, signal.SIGKILL])
def test_no_helper_outlives_the_server(once, site, stop):
    server = site.start(1)
    assert solve(server, 2).ok
    left = children(server.workers[0])
    assert helpers(server)
    server.process.send_signal(stop)
    until(lambda: not any(map(is_running, left)))
    assert site.complaints == []
