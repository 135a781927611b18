"""Making a table, coming to it, and what its maker can do."""

import pytest

from game.engine.rules import STANDARD
from game.engine.shoe import Shoe
from game.friends.tables.models import Friend, Table
from tests.accounts.people import at, twice
from tests.friends.challenges import people as challenges
from tests.friends.tables.people import (
    bet,
    company,
    join,
    look,
    make,
    play_round,
    poll,
    seats,
    stack,
    state,
)
from tests.support.visitor import Visitor

pytestmark = pytest.mark.django_db

PUSHES = "9 9 9 9 9 9 9 9 9 9 9 9 9 9 9 9"


def test_a_name_alone_makes_an_open_table_and_a_name_alone_takes_a_seat():
    ana = Visitor().open("/friends/")
    assert ana.text(".two-ways h2") == "Play at one table Compare on the same hands"
    token = ana.open("/table/new/").client.cookies["csrftoken"].value
    ana.send("/table/new/", {"name": "Ana", "csrfmiddlewaretoken": token})
    ana.home = at(ana)
    assert ana.text("#link").endswith(ana.home)
    assert ana.page.select(".felt .qr svg")
    assert ana.text("#deal").startswith("Bet 10 and start the game")
    bo = join(ana, "Bo")
    assert (bo.text("#turn"), bo.balance) == ("Ana starts the game", "1,000")
    assert "start" not in bo.text("#deal")
    assert (
        state(bo).items()
        >= {
            "rules": "rules=standard",
            "length": None,
            "finished": False,
            "turn": None,
            "dealer": [],
            "played": [],
        }.items()
    )
    assert seats(bo) == {"Ana": 1000, "Bo": 1000}


def test_the_terms_are_taken_and_no_computer_has_a_persons_name():
    dot = make("dot", rounds=" 20", computers="6", hints="no", decks="2")
    assert (state(dot)["length"], state(dot)["rules"]) == (20, "rules=standard&decks=2")
    assert list(seats(dot)) == ["dot", "Arc", "Bit", "Cog", "Hex", "Zip", "Pip"]
    assert "already called “arc”" in join(dot, "arc").text("#error")
    assert "already called “dot”" in join(dot, " DOT ").text("#error")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"name": " "}, "Type a name"),
        ({"name": "YOU"}, "already has a box"),
        ({"rounds": "5"}, "open, 10, 20"),
        ({"computers": "7"}, "“7”"),
        ({"decks": "9"}, "“9”"),
    ],
)
def test_bad_terms_are_named_and_the_name_is_kept(typed, cause):
    visitor = Visitor().open("/table/new/").press("#make", **{"name": "Ana"} | typed)
    assert (visitor.response.status_code, Table.objects.count()) == (400, 0)
    assert cause in visitor.text("#error")
    assert visitor.page.select_one("#name")["value"] == typed.get("name", "Ana")


def test_a_double_click_makes_one_table_and_takes_one_seat():
    ana = twice(Visitor().open("/table/new/"), "#make", name="Ana")
    ana.home = at(ana)
    bo = twice(Visitor().open(ana.home), "#join", name="Bo")
    assert (Table.objects.count(), list(seats(ana)), bo.balance) == (1, ["Ana", "Bo"], "1,000")


def test_the_friends_page_lists_both_kinds_and_opens_either_by_its_code():
    ana = challenges.make()
    challenge, table = ana.home, make("Ana", ana).home
    for page in "/friends/", "/challenge/", "/table/":
        assert [each["href"] for each in ana.open(page).page.select(".yours a")] == [
            table,
            challenge,
        ]
    for path in table, challenge:
        code = path.split("/")[2]
        for typed in f"https://example.org{path}?x", f" {code[:6]}-{code[6:]}".upper():
            assert at(Visitor().open(f"/friends/?code={typed}")) == path
    assert "not a code" in ana.open("/friends/?code=hello").text("#error")
    assert ana.open("/table/new/").page.select_one("#name")["value"] == "Ana"


def test_an_unknown_a_full_and_a_closed_table_each_say_so(monkeypatch):
    lost = Visitor().open("/table/zzzzzzzzzzzz/")
    assert (lost.response.status_code, lost.text("h1")) == (404, "No such table")
    assert (
        "no table with that code" in lost.fetch("/table/zzzzzzzzzzzz/?format=json").json()["error"]
    )
    ana, *_ = company(*"ABCDEFG")
    assert "This table is full" in Visitor().open(ana.home).text("#room")
    late = join(ana, "H")
    assert "The table is full" in late.text("#waiting")
    assert (late.moves, len(seats(late))) == ([], 7)
    door = Visitor().open(ana.home)
    monkeypatch.setattr("game.friends.tables.joining.MOST_TOGETHER", 8)
    form = door.form("#join", name="I")
    assert "full: it takes 8 people" in door.send(*form).text("#error")
    stale = look(ana).form("#deal")
    ana.open(f"{ana.home}manage/").press("#close")
    assert (
        door.send(*form).text("#error")
        == ana.send(*stale).text(".remark")
        == "This table is closed."
    )
    assert state(late)["finished"]


def test_only_the_maker_removes_a_player_who_is_not_waited_for_and_stays_out():
    ana, bo, cy = company("Ana", "Bo", "Cy")
    stack(ana, PUSHES)
    bet(ana, bo, cy)
    look(ana).move("stand")
    look(bo)
    path, form = ana.open(f"{ana.home}manage/").form("[name=remove]")
    cy.send(path, form | {"csrfmiddlewaretoken": cy.client.cookies["csrftoken"].value})
    assert state(ana)["turn"] == "Bo"
    ana.send(path, form)
    assert state(ana)["turn"] == "Cy"
    assert poll(bo)["HX-Refresh"] == "true"
    assert "not at this table" in bo.move("hit").text("#error")
    assert "removed you" in bo.text("#refusal")
    look(cy).move("stand")
    bo.send(bo.home, {"name": "Bob", "csrfmiddlewaretoken": bo.client.cookies["csrftoken"].value})
    assert (list(seats(ana)), state(ana)["played"][0]["names"]) == (
        ["Ana", "Cy"],
        ["Ana", "Someone", "Cy"],
    )


@pytest.mark.long
def test_one_tap_from_play_starts_a_tournament_alone_and_another_returns_to_it():
    me = Visitor().open("/play/")
    action, form = (
        me.page.select_one("#tournament")["action"],
        {"csrfmiddlewaretoken": me.client.cookies["csrftoken"].value},
    )
    assert me.page.select_one("button[form=tournament]")
    me.home = at(me.send(action, form))
    assert not me.page.select(".qr, #clock")
    play_round([me], PUSHES)
    assert at(me.send(action, form)) == me.home
    for _ in range(9):
        play_round([me], PUSHES.replace("9", "T"))
        stack(me, shoe=Shoe.shuffle(STANDARD, "22" * 32))
    assert state(me)["finished"]
    assert len({tuple(each["bets"]) for each in state(me)["played"]}) > 1
    assert "against computers" in look(me).text("#shared")
    passer_by = Visitor().open(me.home)
    assert "own tournament" in passer_by.text("#refusal")
    assert passer_by.text("h1") == "A blackjack table"
    assert "You" not in passer_by.text(".banner")
    assert at(me.send(action, form)) != me.home
    assert me.press("#close").text("#again") == "Play again"


def test_names_stay_text_everywhere():
    name = "<i id=x>{0}\"'&"
    ana, bo = company(name, "Bo", rounds="10")
    pages = [Visitor().open(ana.home).response, poll(ana), look(bo).response]
    stack(ana, PUSHES, played=9)
    bet(ana, bo)
    pages += [look(ana).press("[name=react]").response, poll(bo), look(bo).response]
    assert bo.text(".message") == f"{name} is to play."
    ana.move("stand")
    pages += [poll(bo), look(bo).move("stand").response]
    pages += [bo.fetch(f"{ana.home}{page}/") for page in ("results", "screen")] + [
        ana.fetch("/friends/")
    ]
    assert [
        each for each in pages if "<i id=x>" in each.text or "&lt;i id=x&gt;{0}" not in each.text
    ] == []
    assert Friend.objects.filter(name=name).exists()
