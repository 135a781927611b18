import csv
import io
import json
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from game.accounts.models import Session
from game.accounts.pages.purging import purge
from game.friends.challenges import joining, rounds
from game.friends.challenges.models import Attempt, Challenge
from tests.accounts.people import at, twice
from tests.friends.challenges.people import join, make, play, state, worst
from tests.support.visitor import Visitor

pytestmark = pytest.mark.django_db


def board(visitor):
    rows = visitor.open(visitor.home).page.select(".standings tbody tr")
    return [[" ".join(cell.text.split()) for cell in row.select("td, th")] for row in rows]


def test_a_name_alone_makes_ten_picked_hands_with_a_link_and_a_qr_code():
    ana = make()
    assert (state(ana)["length"], state(ana)["players"]) == (
        10,
        [{"name": "Ana", "played": 0, "score": 0}],
    )
    assert ana.text("#link") == f"http://testserver{ana.home}"
    assert ana.page.select(".qr svg path")
    assert ana.response["X-Robots-Tag"] == "noindex"
    code = ana.text(".invite b")
    for typed in code, f"Code: {code}.", f"“{code}”", f"cards.test{ana.home[:-1]}?from=chat":
        assert at(Visitor().open(f"/challenge/?code={typed}")) == ana.home
    assert "not a code" in Visitor().open("/challenge/?code=abc").text("#error")
    assert Session.objects.count() == Attempt.objects.count() == 1


@pytest.mark.long
def test_the_board_ranks_by_decisions_and_equals_share_a_place():
    ana = make(rounds="5", kind="soft", decks="2")
    ben, cy = join(ana.home, "Ben"), join(ana.home, "Cy")
    play(ana, 5, worst), play(ben, 5), play(cy, 5)
    assert [row[:3] for row in board(ben)] == [
        ["1", "Ben (you)", "5 of 5"],
        ["1", "Cy", "5 of 5"],
        ["3", "Ana", "0 of 5"],
    ]
    assert state(ana)["rules"] == "rules=standard&decks=2"
    ana.open(f"{ana.home}1/")
    assert [each.text.split() for each in ana.page.select(".by")] == [["Ben", "Cy"], ["Ana"]]


def test_others_rounds_and_points_wait_until_they_are_earned():
    ana = make(rounds="5")
    ben = play(join(ana.home, "Ben"), 2, worst)
    assert {row[1]: row[4] for row in board(ana)} == {"Ana (you)": "0", "Ben": "–"}
    assert not ana.open(f"{ana.home}1/").page.select(".laid-out")
    assert ana.open(f"{ana.home}manage/").text("#misses") == "None so far."
    assert not Visitor().open(f"{ana.home}screen/").page.select(".card")
    play(ana.open(ana.home), 1)
    assert "Missed by 1 of 2" in ana.open(f"{ana.home}manage/").text("#misses")
    assert not ana.open(f"{ana.home}2/").page.select(".laid-out")
    assert at(ben.open(f"{ana.home}manage/")) == at(ben.open(f"{ana.home}results.csv")) == ana.home


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("", "Type a name"),
        ("\u200b\u3164 ", "Type a name"),
        ("x" * 25, "at most 24"),
        ("ANA", "already called"),
        ("A\u200bna\ufe0f", "already called"),
        ("Ａｎａ", "already called"),
    ],
)
def test_a_bad_name_is_refused_and_kept_in_its_field(name, cause):
    guest = join(make().home, name)
    assert (guest.response.status_code, cause in guest.text("#error")) == (400, True)
    assert guest.page.select_one("#name")["value"] == name
    assert Attempt.objects.count() == 1


def test_names_stay_text_on_the_page_and_in_the_spreadsheet():
    ana, names = make(), ["=1+1", "<b>x</b>", "007", "李雷", 'a,"b"']
    for name in names:
        join(ana.home, name)
    assert [row[1] for row in board(ana)][1:] == names
    text = ana.client.get(f"{ana.home}results.csv").content.decode("utf-8-sig")
    assert [row[0] for row in csv.reader(io.StringIO(text))][2:] == [
        "'=1+1",
        "'<b>x</b>",
        "'007",
        "李雷",
        'a,"b"',
    ]


def test_a_double_click_joins_once_though_the_first_answer_is_lost():
    guest = Visitor().open(make().home)
    form = guest.form("#join", name="Ben")
    del guest.send(*form).client.cookies["sessionid"]
    assert guest.send(*form).moves == ["deal"]
    assert Attempt.objects.count() == 2


def test_a_double_click_makes_one_challenge_though_the_first_answer_is_lost():
    ana = twice(Visitor().open("/challenge/new/"), "#make", name="Ana")
    assert (Challenge.objects.count(), bool(ana.page.select("#manage"))) == (1, True)


def test_a_maker_who_resets_hosts_their_challenge_and_can_join_it_again():
    ana = play(make(), 1)
    join(ana.home, "Ben")
    ana.open("/records/reset/").press("#reset")
    assert ([row[1] for row in board(ana)], ana.moves) == (["Ben"], [])
    assert "already called" in ana.press("#join", name="Ben").text("#error")
    assert ana.press("#join", name="Ann").moves == ["deal"]


def test_a_full_closed_or_unknown_challenge_says_so(monkeypatch):
    ana = make()
    late = Visitor().open(ana.home)
    ben = join(ana.home, "Ben").move("deal")
    monkeypatch.setattr(joining, "MOST_BY_LINK", 2)
    assert "is full" in late.press("#join", name="Cy").text("#error")
    ana.open(f"{ana.home}manage/").press("#close")
    assert "is closed" in Visitor().open(ana.home).text("#refusal")
    assert "is closed" in ben.move(ben.moves[0]).text("#error")
    assert Visitor().open("/challenge/zzzzzzzzzzzz/").response.status_code == 404
    assert "no challenge with that code" in state(ben, "/challenge/zzzzzzzzzzzz/")["error"]


def test_a_removed_player_leaves_the_board_and_cannot_come_back():
    ana = make()
    ben = play(join(ana.home, "Ben"), 1)
    ana.open(f"{ana.home}manage/").press("[name=remove]")
    assert [each["name"] for each in state(ana)["players"]] == ["Ana"]
    assert "has removed you" in ben.move("deal").text("#refusal")


def test_playing_again_keeps_the_people_and_deals_anew():
    ana = play(make(rounds="5"), 5)
    ben = play(join(ana.home, "Ben"), 5).open(ana.home)
    form = ana.open(ana.home).form("#again")
    second = at(ana.send(*form))
    assert at(ana.send(*form)) == at(ben.press("#again")) == second != ana.home
    assert [each["name"] for each in state(ben, second)["players"]] == ["Ana", "Ben"]
    assert ben.moves == ["deal"]


@pytest.mark.parametrize("page", ["/records/reset/", "/records/wipe/"])
def test_a_name_goes_with_a_reset_or_a_deletion(page):
    ana = make()
    ben = join(ana.home, "Ben")
    ana.open(page).press("main form button")
    assert [each["name"] for each in state(ben)["players"]] == ["Ben"]
    assert "Ana" not in Visitor().open(ana.home).text("main")


def test_making_and_joining_are_rationed(settings):
    settings.CHALLENGES_PER_HOUR = settings.JOINS_PER_HOUR = 1
    ana = make()
    join(ana.home, "Ben")
    for refused in make("Cy"), join(ana.home, "Di"):
        assert (refused.response.status_code, "Too many" in refused.text("#error")) == (429, True)


def test_an_idle_challenge_is_purged():
    old, fresh = make(), make("Ben")
    Challenge.objects.filter(attempts__name="Ana").update(
        active_at=timezone.now() - timedelta(days=91)
    )
    purge()
    assert [each.open(each.home).response.status_code for each in (old, fresh)] == [404, 200]


def test_an_export_runs_as_many_queries_for_many_challenges_as_for_one():
    def export(visitor):
        rounds._shoes.cache_clear()
        with CaptureQueriesContext(connection) as queries:
            data = json.loads(b"".join(visitor.client.get("/records/export.json")))
        return [len(each["rounds"]) for each in data["challenges"]], len(queries)

    ana = play(make(rounds="5"), 2)
    played, queries = export(ana)
    assert played == [2]
    for _ in range(3):
        ana.home = make("Ben", rounds="5").home
        ana.open(ana.home).press("#join", name="Ana")
        play(ana, 1)
    assert export(ana) == ([2, 1, 1, 1], queries)


def test_a_host_too_long_for_any_link_is_refused(client):
    reply = client.get("/challenge/new/", headers={"Host": "9" * 4000})

    assert reply.status_code == 400
    assert "at most 259 characters" in reply.text
