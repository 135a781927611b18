import os
import pty
import re
import signal
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from tests.hosting.site import play, revision
from tests.support.server import ROOT, children, command
from tests.support.visitor import RemoteVisitor


def alive(pid):
    with suppress(FileNotFoundError, ProcessLookupError):
        return "zombie" not in Path(f"/proc/{pid}/status").read_text()
    return False


def test_however_it_is_stopped_it_starts_again_at_once_on_the_same_port(site):
    server = site.start()
    visitor = RemoteVisitor(server.url).open()
    ways = [(os.killpg, signal.SIGINT), (os.kill, signal.SIGTERM), (os.kill, signal.SIGKILL)]
    for send, way in ways:
        play(visitor, 3)
        workers = server.workers
        send(server.process.pid, way)
        assert server.process.wait(60) == (-way if way == signal.SIGKILL else 0)
        if way != signal.SIGKILL:
            assert not (site.folder / "data" / "upcard.sqlite3-wal").exists()
        server = site.start(2, server.port)
        assert not any(map(alive, workers))
        assert revision(visitor) == revision(visitor.open())
    assert site.complaints == []


def ended(processes):
    give_up = time.monotonic() + 30
    while any(map(alive, processes)) and time.monotonic() < give_up:
        time.sleep(0.05)
    return not any(map(alive, processes))


@contextmanager
def idle_connection(visitor):
    """Browsers open one ahead of need. The move after it shows that it has been accepted."""
    with socket.create_connection(("127.0.0.1", int(visitor.url.rpartition(":")[2]))):
        play(visitor)
        yield


@pytest.mark.parametrize("way", [signal.SIGINT, signal.SIGTERM], ids=["Ctrl+C", "SIGTERM"])
def test_an_open_browser_does_not_keep_it_from_stopping_quietly(once, site, way):
    server = site.start(1)
    with idle_connection(RemoteVisitor(server.url).open()):
        processes = [server.process.pid, *server.workers]
        os.killpg(server.process.pid, way)
        assert ended(processes)
    assert server.process.wait() == 0
    assert site.complaints == []


@contextmanager
def typed_in_a_terminal_then_closed(site, *before):
    """The site runs as a job of a real shell. Yields its visitor and its processes."""
    window, terminal = pty.openpty()
    output = site.folder / "output"
    output.touch()
    serve = [*before, *command("--bind", "127.0.0.1:0", "--workers", "1")]
    shell = subprocess.Popen(
        ["env", "--default-signal=HUP", "setsid", "--ctty", "bash", "--norc", "-is", *serve],
        cwd=ROOT,
        env=os.environ | site.environment | {"HISTFILE": ""},
        stdin=terminal,
        stdout=terminal,
        stderr=terminal,
    )
    os.close(terminal)
    os.write(window, f'"$@" > {output}; exit\n'.encode())
    while not (address := re.search(r"http://[\d.:]+", output.read_text())):
        assert shell.poll() is None
        time.sleep(0.05)
    [master] = children(shell.pid)
    try:
        visitor = play(RemoteVisitor(address[0]).open())
        processes = [master, *children(master)]
        os.close(window)
        shell.wait(60)
        yield visitor, processes
    finally:
        with suppress(ProcessLookupError):
            os.killpg(master, signal.SIGKILL)


def test_closing_the_terminal_stops_it(once, site):
    with typed_in_a_terminal_then_closed(site) as (_, processes):
        assert ended(processes)
    assert not (site.folder / "data" / "upcard.sqlite3-wal").exists()


def test_under_nohup_it_outlives_the_terminal(once, site):
    with typed_in_a_terminal_then_closed(site, "nohup") as (visitor, processes):
        time.sleep(2)  # Long enough for a stop or a reload to show.
        play(visitor)
        assert all(map(alive, processes))
