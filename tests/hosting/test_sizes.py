import re
import socket
from io import BytesIO
from pathlib import Path
from urllib.parse import urlencode

from config import sizes
from tests.accounts.people import sign_up, together
from tests.support.visitor import RemoteVisitor

FORM = "application/x-www-form-urlencoded"
SUITS = ("♠️", "♥️", "♦️", "♣️")
RANKS = ("A", *map(str, range(2, 11)), "J", "Q", "K")
WHOLE_SHOE = ", ".join(rank + suit for _ in range(8) for suit in SUITS for rank in RANKS)
LONGEST_ADDRESS = "/replay/?" + urlencode({"decks": 8, "cards": WHOLE_SHOE})


def test_the_largest_body_is_taken_and_no_more(db, client):
    assert client.post("/play/", "a" * sizes.LARGEST_BODY, FORM).status_code < 400
    reply = client.post("/play/", "a" * (sizes.LARGEST_BODY + 1), FORM)
    assert reply.status_code == 413
    assert "at most 64 KB" in reply.text


def test_files_and_too_many_fields_are_refused_by_name(visitor):
    visitor.open().move("deal", file=BytesIO(b"x"))
    assert visitor.response.status_code == 400
    assert "takes no files" in visitor.text()
    reply = visitor.fetch("/hand/?format=json" + "&seen=5" * sizes.MOST_FIELDS)
    assert reply.status_code == 400
    assert "1,000 fields" in reply.json()["error"]


def test_a_huge_body_is_refused_before_it_is_sent(server):
    with socket.create_connection(("127.0.0.1", server.port), timeout=60) as link:
        link.sendall(
            b"POST /play/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 999999999\r\n\r\n"
        )
        assert link.recv(100).startswith(b"HTTP/1.1 413")


def test_the_longest_real_addresses_fit(server):
    visitor = RemoteVisitor(server.url)
    assert visitor.fetch(LONGEST_ADDRESS, headers={"Referer": server.url + LONGEST_ADDRESS}).ok
    fair = urlencode({"decks": 8, "secret": "a" * 64, "phrase": "𐌰" * 200, "format": "json"})
    assert len(visitor.fetch(f"/fair/?{fair}").json()["cards"]) == 416
    assert visitor.fetch("/?" + "a" * sizes.LONGEST_ADDRESS).status_code == 414
    assert visitor.fetch("/", headers={"Referer": "a" * sizes.LONGEST_HEADER}).status_code == 431


def test_passwords_checked_at_once_take_little_memory(once, site):
    server = site.start(1)
    visitors = [RemoteVisitor(server.url).open("/accounts/signup/") for _ in range(8)]

    def peak_megabytes():
        status = Path(f"/proc/{server.workers[0]}/status").read_text()
        return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024

    before = peak_megabytes()
    together(*(lambda n=n: sign_up(visitors[n], f"user{n}") for n in range(8)))
    assert peak_megabytes() < before + 55
    hashes = site.sql("SELECT password FROM accounts_user")
    assert [each.split("$")[1:4] for [each] in hashes] == [
        ["argon2id", "v=19", "m=19456,t=2,p=1"]
    ] * 8
