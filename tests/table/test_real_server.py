"""Against gunicorn with two workers."""

import gzip
import re
from datetime import timedelta
from functools import partial
from urllib.parse import urljoin

import pytest
from django.utils import timezone

from game.accounts.models import Session
from game.records.models import Record, Round
from tests.accounts.people import together
from tests.support.company import bet, sit
from tests.support.server import ANY_KEY, Server, database_url
from tests.support.visitor import HTMX, RemoteVisitor

TABS = 6


@pytest.mark.long
def test_of_simultaneous_moves_exactly_one_counts(server):
    visitor = RemoteVisitor(server.url).open("/play/?game=chips").press("#chip-5")
    tabs = [visitor.tab() for _ in range(TABS)]
    for revision in range(2, 42):
        moves = visitor.open().moves
        forms = [visitor.form(f"[name=move][value={moves[n % len(moves)]}]") for n in range(TABS)]
        together(*(partial(t.send, *f, htmx=True) for t, f in zip(tabs, forms, strict=True)))

        assert [tab.response.status_code for tab in tabs] == [200] * TABS
        counted = [
            f for t, f in zip(tabs, forms, strict=True) if "moved on" not in t.text(".remark")
        ]
        assert counted
        assert all(form == counted[0] for form in counted)
        assert len({tab.text(".total b, #balance") for tab in tabs}) == 1
        assert visitor.saved.revision == revision

    game = visitor.saved.game
    assert Round.objects.count() == Record.objects.get().rounds == game.rounds
    assert 1000 + sum(each.net for each in Round.objects.all()) == game.balance


def test_other_pages_never_write_an_old_game_back(server):
    visitor = RemoteVisitor(server.url).open("/play/?game=chips").press("#chip-5")
    reader, switcher = visitor.tab(), visitor.tab().open()
    for revision in range(2, 22):
        together(
            lambda: visitor.move(visitor.moves[0], htmx=True),
            lambda: reader.open("/play/why/"),
            lambda: switcher.press("#hints"),
        )
        assert visitor.saved.revision == revision


def test_a_guests_round_outlives_the_server_and_its_key(server):
    another = {"DATABASE_URL": database_url(), "UPCARD_SECRET_KEY": "another" * 8}
    with Server(first=ANY_KEY, **another) as first:
        visitor = RemoteVisitor(first.url).open().play("8 6 8 T 3 T 9 9", "split")
    visitor.url = server.url
    assert visitor.open().move("double", "stand").balance == "130"

    in_a_year = timezone.now() + timedelta(days=366)
    assert Session.objects.get().expire_date > in_a_year
    cookie = next(each for each in visitor.client.cookies if each.name == "sessionid")
    assert cookie.expires > in_a_year.timestamp()


def sent_bytes(visitor, path, data=None, encoding="gzip"):
    reply = visitor.client.request(
        "POST" if data else "GET",
        visitor.url + path,
        data=data,
        headers={"Accept-Encoding": encoding} | (HTMX if data else {}),
        stream=True,
    )
    assert reply.status_code == 200
    return reply.raw.read(decode_content=False)


def test_the_largest_move_is_at_most_4_kb(server):
    visitor = RemoteVisitor(server.url).open().press("#hints", verdicts="on", counting="show")
    visitor.stack(rounds=19).play(
        "2S 2D 2H 3C 2C 2S 3S 4H AD 5C 3H 4D AS 5H 3D 4C AH 5S 3C 4S AC 5D 2H 4H AS 4D KD",
        *["split"] * 3,
        *["hit", "hit", "hit", "stand"] * 3,
        *["hit"] * 3,
    )
    body = sent_bytes(visitor, *visitor.form("#move-stand"))
    assert gzip.decompress(body).count(b'class="card') > 25
    assert len(body) <= 4000


def test_a_whole_round_at_a_full_table_is_at_most_6_kb(server):
    """Four computers split again and again, and the player has three blackjacks."""
    visitor = sit(RemoteVisitor(server.url).open(), 3, 4, sides=["pairs", "poker"])
    bet(visitor, **{f"{spot}_{box}": 5 for box in "123" for spot in ("box", "pairs", "poker")})
    visitor.press("#hints", verdicts="on", counting="show")
    visitor.stack(
        f"7 7 A A A 7 7 7 7 7 K K K 7 7 T {' 7 7 2 3 2 3 9 3 A 2 3 8 2 2 4 6 4 A 2 3 5' * 4}"
    )
    body = sent_bytes(visitor, *visitor.form("#deal"))
    assert gzip.decompress(body).count(b'class="card') > 50
    assert len(body) <= 6000


@pytest.mark.parametrize("encoding", ["gzip", "br, gzip"])
def test_a_first_visit_is_at_most_60_kb(server, encoding):
    visitor = RemoteVisitor(server.url)
    page = sent_bytes(visitor, "/play/")
    files = set(re.findall(r'"(/static/[^"#]+)', gzip.decompress(page).decode()))
    files = {file for file in files if "apple-touch" not in file}
    dealt = visitor.open().play("8 6 8 T").page  # The first hand brings the signals.
    files |= {each["href"].partition("#")[0] for each in dealt.select(".signal use")}
    for sheet in [file for file in files if file.endswith(".css")]:
        used = re.findall(r'url\("([^"]+)', visitor.fetch(sheet).text)
        files |= {urljoin(sheet, file) for file in used}

    assert all(any(name in file for file in files) for name in ("cards", "signals"))
    size = len(page) + sum(len(sent_bytes(visitor, file, encoding=encoding)) for file in files)
    assert size <= 60_000
