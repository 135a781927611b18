"""Neither the hole card nor the shoe reaches the browser before its time."""

import re
from dataclasses import replace

import pytest

from tests.support.stacking import saves_of, stacked_game

PAGES = ["/", "/play/", "/records/", "/review/", "/records/shoes/"] + [
    f"/play/{page}/" for page in ("hint", "why", "help", "new", "rules", "shoe")
]


def received(visitor):
    reply = visitor.response
    headers = {name: value for name, value in reply.items() if name != "Expires"}
    text = re.sub(r'(csrfmiddlewaretoken" value=|data-until=)"\w+"', r"\1", reply.content.decode())
    return text, headers, {name: cookie.value for name, cookie in reply.cookies.items()}


@pytest.mark.parametrize("up", ["6D", "KD", "AD"])
def test_what_is_sent_does_not_depend_on_the_hole_card_or_the_shoe(visitor, up):
    visitor.open().press("#hints", counting="show", verdicts="on").play("T 9 T 9", "stand")
    start, seen = visitor.saved, []
    dealt, rest = start.game.shoe.order[:4], start.game.shoe.order[4:]
    for hole, order in (("5C", dealt + rest), ("9H", dealt + rest[::-1])):
        game = replace(start.game, shoe=replace(start.game.shoe, order=order))
        with saves_of(visitor.session_key) as saves:
            game = stacked_game(game, f"2S {up} 3S {hole} 4S")
            saves.put(replace(start, game=game))
        moves = ["deal", *["decline"] * (up == "AD"), "hit"]
        visitor.open()
        replies = [received(visitor.move(move, htmx=True)) for move in moves]
        seen.append(replies + [received(visitor.open(path)) for path in PAGES])

    for first, second in zip(*seen, strict=True):
        assert first[0].splitlines() == second[0].splitlines()
        assert first[1:] == second[1:]
    sent = str(seen)
    assert start.game.shoe.fingerprint in sent
    assert start.game.shoe.secret not in sent
    assert start.game.next_secret not in sent


def test_the_table_is_never_cached_and_has_a_strict_policy(visitor):
    reply = visitor.open().response
    assert "no-store" in reply["Cache-Control"]
    assert "HX-Request" in reply["Vary"]
    assert "default-src 'self'" in reply["Content-Security-Policy"]
    assert "unsafe" not in reply["Content-Security-Policy"]
    assert reply.cookies["sessionid"]["httponly"]


def test_the_home_page_starts_no_session(visitor):
    assert "sessionid" not in visitor.open("/").response.cookies
