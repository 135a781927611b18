from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from game.challenges import making
from game.engine.cards import DECK
from tests.challenges.people import finish_round, join, make, state, worst
from tests.support.visitor import HTMX, Visitor

pytestmark = pytest.mark.django_db


@pytest.fixture
def pair():
    ana = make(together="yes", rounds="5")
    return ana, join(ana.home, "Ben")


def fresh(visitor):
    return visitor.open(visitor.home)


def poll(visitor):
    return visitor.client.get(visitor.page.select_one("[data-poll]")["hx-get"], headers=HTMX)


def test_only_the_maker_starts_and_all_then_hold_the_same_hand(pair):
    ana, ben = pair
    assert (fresh(ana).text(".names"), ana.moves, ben.moves) == ("Ana Ben", ["deal"], [])
    forged = ben.send(
        ben.home,
        ana.form("#deal")[1] | {"csrfmiddlewaretoken": ben.client.cookies["csrftoken"].value},
    )
    assert "The maker moves the room on" in forged.text("#error")
    ana.move("deal")
    assert state(ana)["rounds"] == state(ben)["rounds"] != []


def test_a_poll_with_no_news_reads_one_row_and_news_spares_a_hand_in_play(pair):
    ana, ben = pair
    ana.move("deal")
    assert poll(ben)["HX-Retarget"] == "#stage"
    fresh(ben)
    with CaptureQueriesContext(connection) as queries:
        assert poll(ben).status_code == 204
    assert [query["sql"].split()[0] for query in queries] == ["SELECT"]
    finish_round(ana)
    news = poll(ben)
    assert "HX-Retarget" not in news
    assert (b"Ben" in news.content, b"Ana" in news.content, b"card" in news.content) == (
        True,
        False,
        False,
    )


def test_hands_are_laid_side_by_side_only_when_the_last_has_finished(pair):
    ana, ben = pair
    finish_round(ana.move("deal"))
    screen = Visitor().open(f"{ana.home}screen/")
    assert (screen.text(".thinking"), screen.page.select(".card")) == ("Still thinking: Ben", [])
    assert [each["played"] for each in state(ben)["players"]] == [0, 0]
    assert not fresh(ben).open(f"{ben.home}1/").page.select(".laid-out")
    finish_round(fresh(ben), worst)
    assert (ben.text(".ways-played .right .by"), ben.text(".ways-played .wrong .by")) == (
        "Ana",
        "Ben",
    )
    assert [each["score"] for each in state(ben)["players"]] == [1, 0]


def test_a_latecomer_joins_at_the_current_round_and_a_dropout_is_not_waited_for_twice(pair):
    ana, ben = pair
    finish_round(ana.move("deal")).press("#move-on").move("deal")
    cy = join(ana.home, "Cy")
    assert (cy.text("h1"), cy.text("#thinking")) == ("Round 2 of 5", "Still thinking: Ana Cy")
    finish_round(ana), finish_round(cy)
    assert cy.page.select(".laid-out")
    fresh(ana).move("deal")
    assert finish_round(fresh(ben)).text("h1") == "Round 3 of 5"
    assert state(ben)["score"] == 1


def test_a_slow_player_whose_page_is_still_open_is_waited_for_again(pair):
    ana, ben = pair
    finish_round(ana.move("deal")).press("#move-on").move("deal")
    poll(ben)
    assert finish_round(ana).text("#thinking") == "Still thinking: Ben"


def test_a_maker_who_has_gone_does_not_freeze_the_rest(pair, monkeypatch):
    ana, ben = pair
    ana.move("deal")
    assert not finish_round(fresh(ben)).page.select("#move-on")
    later = timezone.now() + timedelta(seconds=61)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert b"move-on" in poll(ben).content
    fresh(ben).press("#move-on")
    for _ in range(4):
        finish_round(ben.move("deal"))
    assert (ben.text("h1"), state(ben)["finished"], state(ben)["score"]) == (
        "The final standings",
        True,
        5,
    )
    assert ben.text("#winners") == "The winner: Ben"
    assert "played to its end" in Visitor().open(ben.home).text("#refusal")


def test_hands_as_they_come_go_on_past_a_blackjack(monkeypatch):
    monkeypatch.setattr(making.Terms, "shuffle", lambda terms: [("AS", "9D", "KH", *DECK)] * 5)
    ana = make(together="yes", rounds="5", kind="any").move(*["deal"] * 5)
    assert (ana.text("h1"), state(ana)["score"]) == ("The final standings", 5)
