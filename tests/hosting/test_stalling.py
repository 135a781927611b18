"""Requests that never finish, as from phones that lose their line."""

import select
import socket
import time
from contextlib import ExitStack, suppress
from urllib.parse import urlencode

import pytest

from tests.hosting.site import next_move, play, revision
from tests.support.server import COLD
from tests.support.visitor import RemoteVisitor

PATIENCE = COLD + "; from config import sizes; sizes.SECONDS_TO_ARRIVE = %d"
POST = (
    "POST /play/ HTTP/1.1\r\nHost: localhost\r\nCookie: csrftoken=" + "a" * 32 + "\r\n"
    "Content-Type: application/x-www-form-urlencoded\r\n"
)
UNFINISHED = [
    POST + "Content-Length: 9999\r\n\r\nmove=",
    POST + "Referer: ",
    POST + "Content-Length: 99999\r\n\r\nmove=",
    "GET /healthz HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\nffff\r\nmove=",
]


def begun(server, request):
    link = socket.create_connection(("127.0.0.1", server.port), timeout=60)
    link.sendall(request.encode())
    return link


def dropped(link):
    with suppress(ConnectionError):
        return bool(select.select([link], [], [], 0)[0]) and not link.recv(99999)
    return True


def test_others_are_served_meanwhile(once, site):
    server = site.start(1, first=PATIENCE % 600)
    player = RemoteVisitor(server.url).open()
    with ExitStack() as stack:
        links = [stack.enter_context(begun(server, each)) for each in UNFINISHED[:2] * 5]
        assert player.client.get(server.url + "/healthz", timeout=30).ok
        play(player, 3)
        assert not any(map(dropped, links))


def test_a_client_that_never_hangs_up_holds_up_nobody(once, site):
    for_long = "; from gunicorn import util; util.close_graceful.__defaults__ = (600, 65536)"
    server = site.start(1, first=COLD + for_long)
    with begun(server, "GET /healthz HTTP/1.0\r\n\r\n") as link:
        assert link.makefile().read().endswith("ok\n")
        assert RemoteVisitor(server.url).client.get(server.url + "/healthz", timeout=30).ok


@pytest.mark.parametrize("without", [None, "gunicorn"], ids=["gunicorn", "waitress"])
def test_silent_or_trickling_they_are_dropped(once, site, without):
    server = site.start(1, first=PATIENCE % 1, without=without)
    with ExitStack() as stack:
        silent, trickling = (
            [stack.enter_context(begun(server, each)) for each in UNFINISHED] for _ in range(2)
        )
        for _ in range(300):
            time.sleep(0.1)
            for link in trickling:
                with suppress(ConnectionError):
                    link.sendall(b"a")
            if all(map(dropped, silent + trickling)):
                break
        else:
            pytest.fail("They are still open.")
    play(RemoteVisitor(server.url).open())
    assert site.complaints == []


def test_a_form_counts_only_if_all_of_it_comes(server):
    player = RemoteVisitor(server.url).open()
    before, body = revision(player), urlencode(next_move(player)[1]) + "&last=1"
    cookies = "; ".join(f"{name}={value}" for name, value in player.client.cookies.items())
    head = POST.replace("csrftoken=" + "a" * 32, cookies) + f"Content-Length: {len(body)}\r\n\r\n"
    with begun(server, head + body[:-1]) as link:
        link.shutdown(socket.SHUT_WR)
        assert link.recv(100) == b""
    assert revision(player.open()) == before
    with begun(server, head + body[:-1]) as link:
        time.sleep(0.2)
        link.sendall(b"1")
        assert link.recv(100).startswith(b"HTTP/1.1 30")
    assert revision(player.open()) == before + 1
