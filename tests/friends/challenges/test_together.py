from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from game.engine.cards import DECK
from game.friends.challenges import making
from game.friends.challenges.models import Challenge
from tests.accounts.people import PASSWORD, at, sign_in, sign_up
from tests.friends.challenges.people import finish_round, join, make, state, worst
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


@pytest.fixture
def wait(monkeypatch):
    def pass_by(**span):
        later = timezone.now() + timedelta(**span)
        monkeypatch.setattr(timezone, "now", lambda: later)

    return pass_by


def deal_only(monkeypatch, cards):
    monkeypatch.setattr(making.Terms, "shuffle", lambda terms: [(*cards.split(), *DECK)] * 5)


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


def test_a_maker_who_has_gone_does_not_freeze_the_rest(pair, wait):
    ana, ben = pair
    ana.move("deal")
    assert not finish_round(fresh(ben)).page.select("#move-on")
    wait(seconds=91)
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
    deal_only(monkeypatch, "AS 9D KH")
    ana = make(together="yes", rounds="5", kind="any").move(*["deal"] * 5)
    assert (ana.text("h1"), state(ana)["score"]) == ("The final standings", 5)


@pytest.mark.parametrize("page", ["", "screen/", "manage/"])
def test_a_maker_with_any_page_open_keeps_the_room(pair, wait, page):
    ana, ben = pair
    here = ana.move("deal").open(ana.home + page).page.select_one("#here")["hx-get"]
    finish_round(fresh(ben))
    for _ in range(5):
        wait(seconds=60)
        assert ana.client.get(here).status_code == poll(ben).status_code == 204
    wait(seconds=91)
    ben.client.get(here)
    assert fresh(ben).press("#move-on").moves == ["deal"]
    ana.client.get(here)
    assert poll(ben).status_code == 200
    assert "The maker moves the room on" in ben.move("deal").text("#error")


def test_a_host_leads_with_no_hand_and_no_place():
    ana = make(together="host", rounds="5")
    ben = join(ana.home, "Ben")
    for _ in range(5):
        assert (fresh(ana).move("deal").moves, ana.text("#thinking")) == ([], "Still thinking: Ben")
        path, form = ana.form("#move-on")
        del form["move_on"]
        assert "You are hosting" in ana.send(path, form | {"move": "stand"}).text("#error")
        assert finish_round(fresh(ben)).page.select(".laid-out")
    assert (state(ana)["rounds"], fresh(ana).text(".standings tbody th")) == ([], "Ben")
    assert ana.press("#again").text(".names") == "Ben"
    assert ana.press("#join").text(".names") == "Ana Ben"


def test_a_page_left_open_for_hours_asks_less_often_and_still_hears_news(pair, wait):
    ana, ben = pair
    wait(hours=4)
    assert b"every 15s" in poll(ben).content
    assert poll(fresh(ben)).status_code == 204
    ana.move("deal")
    assert b"every 1500ms" in poll(ben).content
    Challenge.objects.all().delete()
    assert poll(ben)["HX-Refresh"] == "true"


@pytest.mark.parametrize("page", ["/records/reset/", "/records/wipe/", "/accounts/delete/"])
def test_the_room_goes_on_when_the_last_one_thinking_is_erased(pair, page):
    ana, ben = pair
    finish_round(ana.move("deal"))
    if "accounts" in page:
        sign_up(ben)
    assert all(
        word in ben.open(page).text("#erased") for word in ("streak", "lessons", "challenge")
    )
    ben.press("main form .danger", password=PASSWORD)
    assert b"laid-out" in poll(ana).content


def test_a_reset_keeps_a_makers_room_and_a_ban(pair):
    ana, ben = pair
    ana.open(f"{ana.home}manage/").press("[name=remove]")
    cy = join(ana.home, "Cy")
    for each in ana, ben:
        each.open("/records/reset/").press("#reset")
    assert "has removed you" in fresh(ben).text("#refusal")
    assert (fresh(cy).moves, cy.text(".names"), fresh(ana).moves) == ([], "Cy", ["deal"])
    assert ana.open("/challenge/").page.select(f"a[href='{ana.home}']")
    assert ana.open(f"{ana.home}manage/").page.select("#close")


def test_a_maker_is_not_shut_out_by_signing_in_where_they_were_removed(pair):
    ana, ben = pair
    sign_up(ana).open(f"{ana.home}manage/").press("[name=remove]")
    assert fresh(sign_in(ben)).moves == ["deal"]


def test_the_big_screen_follows_the_room_to_its_rematch(monkeypatch):
    deal_only(monkeypatch, "AS 9D KH")
    ana = make(together="yes", rounds="5", kind="any").move(*["deal"] * 5)
    screen = Visitor().open(f"{ana.home}screen/")
    ana.press("#again")
    assert f"{at(ana)}news/".encode() in poll(screen).content
    assert screen.open(screen.path).text("#code") == ana.text(".invite b")


def test_a_right_split_gets_no_cross_of_its_own(monkeypatch):
    deal_only(monkeypatch, "8S 6D 8H TC 3S 2D")
    ana = make(together="yes", rounds="5")
    ben = join(ana.home, "Ben")
    ana.move("deal", "split", "stand", "stand")
    fresh(ben).move("split")
    fresh(ana).press("#move-on")
    told = "Splitting was right. Hard 11 against a 6: doubling beats standing by 8.26 points"
    told += " on average."
    assert fresh(ben).text(".ways-played .wrong :is(.other-mistake, .by)") == f"{told} Ana"
    assert ben.text(".cut-short .by") == "Ben"
    ana.open(f"{ana.home}manage/").press("#close")
    assert fresh(ana).text(".hands-dealt .wrong small") == told
    assert (fresh(ben).text(".hands-dealt small"), ben.page.select(".wrong")) == (
        "Not finished.",
        [],
    )


def test_a_latecomer_is_credited_only_with_the_rounds_that_they_played():
    ana = make(together="yes", rounds="5")
    for _ in range(3):
        finish_round(ana.move("deal"))
    ana.move("deal")
    cy = finish_round(join(ana.home, "Cy"))
    assert cy.page.select_one(".pips")["aria-label"] == "1 of 5 played, 1 right"
    assert "played 1 of its 5" in cy.open("/").text("main")
    assert "1 of 5 played" in cy.open("/challenge/").text("main li")
