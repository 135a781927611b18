import json
from datetime import UTC, datetime
from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection
from django.utils import timezone

from game.accounts.models import Session
from game.friends.challenges import days, making
from game.friends.challenges.days import FIRST_DAY
from game.friends.challenges.models import Attempt, Challenge
from game.records.models import Player, Record, Round
from tests.accounts.people import member, sign_in
from tests.friends.challenges.people import at_daily, best, finish_round, play, state, worst
from tests.support.visitor import Visitor

pytestmark = pytest.mark.django_db

SOFT_19 = ("AS", "6D", "8H", *["TC"] * 9)


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    def set_to(day, hour, minute=0, month=(2026, 12)):
        monkeypatch.setattr(
            timezone, "now", lambda: datetime(*month, day, hour, minute, tzinfo=UTC)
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
    assert visitor.text("#next-one") == "The next one comes in 12 hours ."
    assert visitor.text(".button.primary") == "Practise my mistakes"
    assert visitor.open("/").text("#onward") == "Practise my mistakes"
    assert visitor.open("/practice/?drill=mistakes").text(".flag") == "Missed before"
    assert (Round.objects.count(), Record.objects.count()) == (0, 0)


@pytest.mark.parametrize(("own", "excused"), [("vegas", True), ("atlantic", False)])
def test_a_move_that_ones_own_rules_teach_is_said_to_be_so(visitor, monkeypatch, own, excused):
    visitor.open("/guide/").press(f"[name=choose][value={own}]")
    assert "a few best moves may differ" in at_daily(visitor).text(".banner")
    monkeypatch.setattr(making.Terms, "shuffle", lambda terms: [SOFT_19] * terms.length)
    visitor.move("deal", "double")
    assert visitor.page.select(".answer.wrong")
    assert ("right under your own rules" in visitor.text(".answer")) == excused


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


@pytest.mark.long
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
    assert visitor.text(".button.primary") == "Play today’s"
    assert visitor.open("/").text("#onward") == "Play the daily"
    assert "streak" not in visitor.text("main")


def streak(visitor):
    return days.streak(visitor.client.session["player"]).days


def finish(visitor, path="/daily/"):
    return play(at_daily(visitor, path), 10).open(path)


@pytest.mark.long
def test_a_friends_link_from_a_zone_ahead_says_so_and_counts_when_its_day_comes(clock):
    clock(26, 3)
    visitor = finish(living_in("America/Los_Angeles"))
    assert "it is still Friday for you" in visitor.open("/daily/2026-12-26/").text("#which-day")
    assert visitor.page.main["data-zone"] == "America/Los_Angeles"
    assert "played it early" in finish(visitor, "/daily/2026-12-26/").text("#streak")
    assert "streak is" not in visitor.open("/").text("main")
    clock(27, 12)
    assert "make your streak 3 days" in visitor.open("/daily/").text(".banner")


def test_a_daily_begun_on_its_day_counts_whenever_it_is_finished(visitor, clock):
    play(at_daily(visitor), 1)
    clock(27, 12)
    play(at_daily(visitor, "/daily/2026-12-26/"), 9)
    assert streak(visitor) == 1


@pytest.mark.long
def test_a_lost_cookie_leaves_a_player_in_the_zone_of_their_last_daily(clock):
    clock(26, 3)
    visitor = finish(living_in("America/Los_Angeles"))
    del visitor.client.cookies["zone"]
    clock(27, 3)
    assert "2 days" in finish(visitor, "/daily/2026-12-26/").text("#streak")
    assert visitor.text(".button.primary") == "Challenge your friends"
    assert visitor.open("/").text("#onward") == "Play a game"


@pytest.mark.long
def test_flying_west_takes_no_day_off_a_streak(clock):
    visitor = finish(living_in("Asia/Tokyo"))
    clock(26, 16)
    assert "2 days" in finish(visitor).text("#streak")
    visitor.client.cookies["zone"] = "America/Los_Angeles"
    assert "2 days" in visitor.open("/daily/").text("main")


def test_a_door_left_open_over_midnight_deals_the_new_day(visitor, clock):
    assert at_daily(visitor).page.select_one("[data-until]")["data-until"] == str(12 * 3600)
    clock(27, 1)
    visitor.move("deal")
    assert str(Attempt.objects.get().challenge.day) == "2026-12-27"


@pytest.mark.parametrize(("month", "day", "hour", "left"), [(3, 14, 9, 22), (11, 7, 8, 24)])
def test_the_countdown_allows_for_a_change_of_the_clocks(clock, month, day, hour, left):
    clock(day, hour, 30, month=(2027, month))
    visitor = finish(living_in("America/Los_Angeles"))
    assert visitor.text("[data-countdown]") == f"{left - 1} hours, 30 minutes"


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


def test_at_sign_in_an_attempt_with_no_move_gives_way(visitor, clock):
    at_daily(member()).move("deal")
    clock(26, 13)
    assert "1 day" in sign_in(finish(visitor)).open("/daily/").text("#streak")
    assert state(visitor)["score"] == 10


def test_at_sign_in_the_first_move_decides_and_a_day_that_either_finished_counts(visitor, clock):
    at_daily(visitor).move("deal")
    clock(26, 13)
    play(at_daily(member()), 1)
    clock(26, 14)
    sign_in(play(finish_round(visitor), 9))
    assert len(state(visitor)["rounds"]) == 1
    clock(27, 12)
    assert "make your streak 2 days" in visitor.open("/daily/").text(".banner")


def test_an_upgrade_dates_first_moves_and_counts_dailies_that_were_begun_in_time():
    daily = making.daily(FIRST_DAY)
    for day, moves in (24, "hit"), (25, ""), (26, "hit"):
        daily.attempts.create(
            player=Player.objects.create(),
            joined_at=datetime(2026, 12, day, 23, tzinfo=UTC),
            rounds={"1": [moves, 0, None]},
        )
    upgrade = import_module("game.friends.challenges.migrations.0002_hosts_and_streaks")
    upgrade.date_the_attempts(apps, connection.schema_editor())
    assert [(each.in_time, each.first_move_at == each.joined_at) for each in daily.players] == [
        (True, True),
        (True, False),
        (False, True),
    ]
