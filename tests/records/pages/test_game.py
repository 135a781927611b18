import re
from fractions import Fraction

import pytest

from game.engine.game_types import GameType
from game.engine.rules import TOUGH
from tests.records.pages.pasts import change, drawn, given_up, played


def number(text):
    return Fraction(text.replace(",", "").replace("−", "-"))


def open_game(visitor, saved):
    return visitor.open(f"/records/games/{saved.id.hex}/")


def every_entry(visitor, saved):
    """Oldest first, from every page."""
    path = open_game(visitor, saved).path
    entries = visitor.page.select(".entry")
    while older := visitor.page.select_one("[rel=next]"):
        entries += visitor.open(path + older["href"]).page.select(".entry")
    return entries[::-1]


def replayed(visitor, entry):
    return visitor.client.get(
        entry.select_one("[href^='/replay/']")["href"] + "&format=json"
    ).json()


def test_rounds_and_reloads_add_up_to_the_balance_line_by_line(player):
    saved = played(player.session_key, GameType.CHIPS, 70, seed=5, bets=(25, 105, 500))
    start, *entries = every_entry(player, saved)
    held = number(start.select_one(".net").text)
    for entry in entries:
        held += number(entry.select_one(".net").text)
        assert held == number(entry.select_one(".left").text)
    rounds = [entry["id"] for entry in entries if entry.h3]
    assert rounds == [f"round-{n}" for n in range(1, 71)]
    assert len(entries) > len(rounds), "this seed needs a reload"
    *parts, total = (number(each.text) for each in player.page.select(".hole_odds dd"))
    assert held == sum(parts) == total == saved.game.balance


def test_each_round_opens_in_a_replay_with_the_same_result(guest):
    played(guest.session_key, GameType.CHIPS, 25, seed=3, rules=TOUGH.changed("hands", "4"))
    saved = change(guest.session_key, lambda game: game.change_rules(TOUGH))
    rounds = [entry for entry in every_entry(guest, saved) if entry.h3]
    assert len(rounds) == 25
    for entry in rounds:
        answer = replayed(guest, entry)
        assert answer["finished"]
        assert answer["net"] == number(entry.select_one(".net").text)
        hands = [hand["cards"] for hand in answer["hands"]] + [answer["dealer"]]
        assert list(map(drawn, entry.select(".spread"))) == hands


def test_a_round_given_up_is_lost_and_its_replay_ends_there(guest):
    saved = guest.play("8S 6D 8H KC 3S", "split").saved
    given_up(guest.session_key)
    _, entry = every_entry(guest, saved)
    assert "The round was given up. You lose 20 in all." in entry.text
    assert guest.text(".hole_odds") == "At the start 100 1 round −20 Points at the end 80"
    assert "king of clubs" not in str(entry)
    replay = replayed(guest, entry)
    assert (replay["finished"], replay["net"]) == (True, -20)


def test_a_game_whose_first_round_is_in_play_shows_none_of_it(guest):
    open_game(guest, guest.play("T 9 6 KC").saved)
    assert "No round of this game has ended yet." in guest.text()
    assert "10 are in play in a round that is waiting" in guest.text()
    assert not guest.page.select(".card, [href^='/review/']")
    assert guest.open("/records/").text(".games .sum") == "100 points"


def test_the_points_game_has_no_betting_talk(guest):
    guest.play("A A K 7", "even_money").play("A 9 K 7")
    text = open_game(guest, guest.saved).text("main")
    assert "Sure win" in text
    assert not re.search(r"\b(bets?|pays|money|chips?)\b", text, re.IGNORECASE)
    assert guest.page.select_one("[href^='/replay/']")["href"].endswith("&game=points")


@pytest.mark.parametrize(
    ("game_type", "query"), [(GameType.POINTS, ""), (GameType.CHIPS, "?all=1")]
)
def test_the_review_is_of_the_whole_game(guest, game_type, query):
    saved = played(guest.session_key, game_type, 2)
    link = open_game(guest, saved).page.select_one("[href^='/review/']")
    assert link["href"] == f"/review/{saved.id.hex}/{query}"


def test_nobody_else_sees_a_game_or_its_shoes(player, stranger):
    retired = played(player.session_key, GameType.CHIPS, 2).game.shoe.fingerprint
    saved = change(player.session_key, lambda game: game.retire_shoe())
    paths = [f"/records/games/{saved.id.hex}/", f"/records/shoes/{retired}/"]
    paths.append(f"/records/shoes/{saved.game.shoe.fingerprint}/")
    assert [player.client.get(path).status_code for path in paths] == [200, 200, 302]
    assert [stranger.client.get(path).status_code for path in paths] == [404] * 3
    played(stranger.open().session_key, GameType.CHIPS, 2, seed=1)
    assert [stranger.client.get(path).status_code for path in paths] == [404] * 3


@pytest.mark.parametrize("what", ["games", "shoes"])
@pytest.mark.parametrize("name", ["0" * 32, "0" * 64, "x", "%00", "9" * 10_000, "0" * 32 + "%0A"])
def test_an_unknown_id_is_not_found(guest, what, name):
    assert guest.client.get(f"/records/{what}/{name}/").status_code == 404


def test_private_pages_are_neither_cached_nor_indexed(guest):
    saved = played(guest.session_key, GameType.POINTS, 1)
    shoe = saved.game.shoe.fingerprint
    for path in ("", f"games/{saved.id.hex}/", "shoes/", f"shoes/{shoe}/"):
        guest.open(f"/records/{path}")
        assert "no-store" in guest.response["Cache-Control"]
        assert guest.page.select_one("meta[name=robots]")["content"] == "noindex"
