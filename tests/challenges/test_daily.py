import json
from datetime import UTC, datetime

import pytest
from django.utils import timezone

from game.accounts.models import Session
from game.challenges import making
from game.challenges.days import FIRST_DAY
from game.challenges.models import Attempt, Challenge
from game.records.models import Player, Record, Round
from tests.accounts.people import member, sign_in
from tests.challenges.people import at_daily, best, finish_round, play, state, worst
from tests.support.visitor import Visitor

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    def set_to(day, hour, minute=0):
        monkeypatch.setattr(
            timezone, "now", lambda: datetime(2026, 12, day, hour, minute, tzinfo=UTC)
        )

    set_to(26, 12)
    return set_to


def living_in(zone):
    visitor = Visitor()
    visitor.client.cookies["zone"] = zone
    return at_daily(visitor)


def test_looking_stores_nothing(visitor):
    assert state(at_daily(visitor)) | {"day": ""} == {
        "rules": "rules=standard",
        "length": 10,
        "finished": False,
        "score": 0,
        "rounds": [],
        "day": "",
    }
    assert visitor.page.select_one("[property='og:image']")["content"].endswith("daily.jpg")
    assert not any(model.objects.exists() for model in (Challenge, Session, Player))


def test_a_day_from_first_hand_to_shared_score(visitor):
    play(at_daily(visitor), 1, worst)
    assert visitor.page.select(".answer.wrong .reason")
    assert not visitor.page.select("#show-hint, .key.best, .grid")
    play(visitor, 9).open("/daily/")
    assert (visitor.text("h1"), state(visitor)["score"], state(visitor)["finished"]) == (
        "9 of 10",
        9,
        True,
    )
    assert visitor.page.select_one("#shared").text.split("\n") == [
        "Upcard daily, 26 Dec 2026: 9/10",
        "❌" + "✅" * 9,
        "http://testserver/daily/2026-12-26/",
    ]
    assert "1 day" in visitor.text("#streak")
    assert visitor.text("#next-one").replace("\xa0", " ") == "The next one comes in 12 hours."
    assert "Today’s is done" in visitor.open("/").text("#daily")
    assert visitor.open("/practice/?drill=mistakes").text(".flag") == "Missed before"
    assert (Round.objects.count(), Record.objects.count()) == (0, 0)


def test_nothing_reaches_a_player_before_it_is_earned(visitor):
    at_daily(visitor).move("deal")
    (shown,) = state(visitor)["rounds"]
    assert (len(shown["dealer"]), shown["right"]) == (1, None)
    assert len(visitor.page.select(".felt .card:not([aria-label='face-down card'])")) == 3
    assert not visitor.open("/daily/2026-12-26/1/").page.select(".laid-out")


def test_each_move_counts_once(visitor):
    deal = at_daily(visitor).form("#deal")
    move = visitor.send(*deal).send(*deal).form(f"[value={best(visitor)}]")
    visitor.send(*move).send(*move).send(*deal)
    assert [len(each["moves"]) for each in state(visitor)["rounds"]] == [1]


def test_two_first_visitors_get_the_same_hands(monkeypatch):
    shuffle, rivals = making.Terms.shuffle, []

    def beaten_to_it(terms):
        monkeypatch.setattr(making.Terms, "shuffle", shuffle)
        rivals.append(making.daily(FIRST_DAY))
        return shuffle(terms)

    monkeypatch.setattr(making.Terms, "shuffle", beaten_to_it)
    assert making.daily(FIRST_DAY) == rivals[0] == Challenge.objects.get()
    assert rivals[0].deals.count() == 10


@pytest.mark.parametrize(
    ("zone", "hour", "day"),
    [
        ("Pacific/Kiritimati", 9, 26),
        ("Pacific/Kiritimati", 10, 27),
        ("America/Los_Angeles", 7, 25),
        ("America/Los_Angeles", 8, 26),
        ("Asia/Kolkata", 19, 27),
        ("../../etc/passwd", 23, 26),
    ],
)
def test_the_day_is_the_visitors_own(clock, zone, hour, day):
    clock(26, hour)
    assert state(living_in(zone))["day"] == f"2026-12-{day}"


@pytest.mark.parametrize(
    ("day", "hour", "status"),
    [
        ("2026-12-24", 9, 404),
        ("2026-12-25", 9, 200),
        ("2026-12-27", 9, 404),
        ("2026-12-27", 10, 200),
        ("2026-13-01", 9, 404),
    ],
)
def test_a_day_that_has_not_begun_anywhere_is_not_found(client, clock, day, hour, status):
    clock(26, hour)
    assert client.get(f"/daily/{day}/").status_code == status


def test_a_streak_takes_a_round_begun_before_midnight_and_no_earlier_day(clock):
    clock(26, 7, 55)
    visitor = play(living_in("America/Los_Angeles"), 9).move("deal")
    clock(26, 8, 5)
    visitor.home = "/daily/2026-12-25/"
    finish_round(visitor)
    assert "1 day" in visitor.open("/daily/2026-12-25/").text("#streak")
    assert "2 days" in play(at_daily(visitor), 10).open("/daily/").text("#streak")
    clock(28, 12)
    play(at_daily(visitor, "/daily/2026-12-27/"), 10).open("/daily/2026-12-27/")
    assert "outside your streak" in visitor.text("#streak")
    assert "streak" not in visitor.open("/").text("#daily")


def test_the_field_shows_once_five_have_played_and_names_nobody(visitor):
    play(at_daily(visitor), 10)
    for marks in "0111111111", "0011111111", "0111111111", "1111111111":
        assert not visitor.open("/daily/").page.select("#field")
        Attempt.objects.create(
            challenge=Challenge.objects.get(), player=Player.objects.create(), marks=marks
        )
    visitor.open("/daily/")
    assert [each.text.split()[-1] for each in visitor.page.select("#field dd")][-3:] == [
        "1",
        "2",
        "2",
    ]
    assert "40% got it right" in visitor.text(".hands-dealt li:first-child")
    assert "players" not in state(visitor)


def test_at_sign_in_the_earlier_attempt_stands(visitor, clock):
    play(at_daily(visitor), 2)
    clock(26, 13)
    other = play(at_daily(member()), 3, worst)
    sign_in(visitor)
    assert state(other)["score"] == state(visitor)["score"] == 2
    (exported,) = json.loads(b"".join(other.client.get("/records/export.json")))["challenges"]
    assert (exported["day"], len(exported["rounds"])) == ("2026-12-26", 2)
