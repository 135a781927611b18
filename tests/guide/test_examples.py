from urllib.parse import urldefrag

import pytest

from game.display.vocabulary import CHIPS
from game.engine.rules import READY_MADE, from_query
from guide import examples
from guide.examples import EXAMPLES, Example
from tests.guide.reading import UNUSUAL, read, soup, words
from tests.support.visitor import HTMX, fields

pytestmark = pytest.mark.django_db


def press(client, page, name, button, headers=None):
    form = page.find(id=f"play-{name}")
    key = form.find(id=f"{name}-{button}")
    pressed = {key["name"]: key["value"]} if key.get("name") else {}
    response = client.get(urldefrag(form["action"]).url, fields(form) | pressed, headers=headers)
    assert response.status_code == 200
    assert "HX-Request" in response["Vary"]
    return soup(response)


@pytest.mark.parametrize("headers", [None, HTMX], ids=["plain", "htmx"])
def test_a_hand_is_played_judged_and_tried_again(client, headers):
    page = press(client, read("/guide/strategy/"), "weak-card", "hit", headers)
    hand = words(page.find(id="play-weak-card"))
    assert "You bust with 22. You lose 10." in hand
    assert "A mistake. Hard 13 against a 5: standing beats hitting by" in hand
    assert "chips on average. A hit would bust you" in hand
    assert bool(page.h1) is not bool(headers)

    page = press(client, page, "weak-card", "again", headers)
    assert not page.select(".verdicts")
    hand = words(press(client, page, "weak-card", "stand", headers).find(id="play-weak-card"))
    assert "Dealer busts with 24. You win 10." in hand
    assert "standing was right." in hand


def test_luck_is_told_apart_from_play():
    def summary(query):
        return words(read(f"/guide/strategy/?{query}").select_one(".summary"))

    assert "Even the best move often loses" in summary("example=strong-card&moves=hit")
    lucky = summary("example=ten&moves=hit,stand")
    assert lucky == "It worked this time, but Double was better with hard 10."


@pytest.mark.parametrize("dealer", ["9C QD", "KC 5D"], ids=["won", "lost"])
def test_a_move_by_the_chart_is_right_but_is_not_called_the_best(monkeypatch, dealer):
    # The chart stands on 12 against a 4, but a ten and a 2 do better to hit.
    monkeypatch.setitem(EXAMPLES, "weak-card", Example("Twelve", f"TS 4H 2D {dealer}"))
    play = read("/guide/strategy/?example=weak-card&moves=stand").find(id="play-weak-card")
    assert words(play.select_one(".verdicts > .right p")) == (
        "Good move. Hard 12 against a 4: standing followed the chart, "
        "though those very cards favour hitting."
    )
    assert words(play.select_one(".summary.right")) == "Well played: you followed the chart."


@pytest.mark.parametrize(
    ("key", "verdict"),
    [("standard", "declining was right"), ("tough", "even money beats declining")],
)
def test_the_verdict_follows_the_rules(client, key, verdict):
    page = press(client, read(f"/guide/insurance/?rules={key}"), "even-money", "decline")
    assert verdict in words(page.select_one(".verdicts"))


@pytest.mark.parametrize(("key", "result"), [("standard", "You win 10"), ("tough", "You lose 10")])
def test_the_dealers_soft_17_goes_both_ways(key, result):
    page = read(f"/guide/dealer/?rules={key}&example=dealer-17&moves=stand")
    assert result in words(page.select_one(".play .message"))


def test_an_example_adds_the_rule_that_it_needs_and_says_so(client):
    page = read("/guide/double-split-surrender/?rules=home")
    assert "have no surrender, so it is added" in words(page.find(id="try-surrender"))
    assert "is added" not in words(page.find(id="try-split"))
    assert "surrendering was right" in words(press(client, page, "surrender", "surrender"))


@pytest.mark.parametrize("query", [*(rules.address for rules in READY_MADE.values()), *UNUSUAL])
def test_every_way_of_playing_every_example_reaches_an_end(query):
    for example in EXAMPLES.values():
        lines, ends = [()], []
        while lines:
            states = example.play(from_query(query), lines.pop())
            lines += [(*states[-1].moves, move) for move in states[-1].legal]
            ends += [states] * states[-1].finished
        longest = max(ends, key=len)
        assert len(ends) > 1
        assert len(examples.show(longest, CHIPS, name="hand").verdicts) == len(longest) - 1


def test_the_hole_card_stays_down_until_its_time():
    hand = str(read("/guide/strategy/").find(id="play-weak-card"))
    assert "five of hearts" in hand
    assert "king of clubs" not in hand


def test_playing_leaves_the_readers_game_alone(visitor):
    before = visitor.open().play("T 9 6 8").saved
    visitor.open("/guide/strategy/?example=weak-card&moves=hit")
    visitor.open("/guide/learn/?hands=stand.hit")
    assert visitor.saved == before


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("example=<i>", "no example called “<i>”"),
        ("example=ten&moves=fold", "“fold” is not a move"),
        ("example=ten&moves=split", "Move 1 (split) is not allowed"),
        ("example=ten&moves=stand,hit", "one too many"),
        ("example=ten&moves=" + "hit," * 500, "500 moves"),
        ("example=%00&moves=%00", "is not a move"),
    ],
)
def test_a_mangled_address_is_explained_above_the_chapter(query, cause):
    page = read(f"/guide/strategy/?{query}", status=400)
    assert cause in words(page.select_one(".notice.error"))
    assert page.find(id="ten-hit")
