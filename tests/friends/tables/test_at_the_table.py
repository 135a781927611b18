"""Playing at a table for friends, through its pages and its polls."""

import re
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from django.db import connection
from django.test.utils import CaptureQueriesContext

from game.coach.drill_hand import DrillHand
from game.coach.models import Skill
from game.friends.tables.models import Table
from game.records.models import Record, Round
from tests.accounts.people import at
from tests.friends.tables.people import (
    bet,
    check_books,
    company,
    join,
    look,
    make,
    play_round,
    poll,
    seats,
    stack,
    stand_all,
    state,
)
from tests.support.visitor import HTMX, Visitor

pytestmark = pytest.mark.django_db

# Ana has 16 and Bo 20, against a 6 that draws to 17.
ROUND = "TS TH 6D 6S KH TC AD"


@pytest.fixture
def two():
    ana, bo = company("Ana", "Bo")
    stack(ana, ROUND)
    return ana, bo


def parsed(reply):
    return BeautifulSoup(reply.text, "lxml")


def test_a_round_is_seen_by_all_as_the_spec_spells_it_and_replays(two):
    ana, bo = two
    bo.press("#chip-25").move("deal")
    assert (seats(ana), seats(ana, "has_bet")) == (
        {"Ana": 1000, "Bo": 975},
        {"Ana": False, "Bo": True},
    )
    bet(ana)
    seen = state(bo)
    assert (seen["turn"], seen["dealer"], seen["seats"][0]["chips"]) == ("Ana", ["6D"], 990)
    assert seen["seats"][0]["hands"] == [{"cards": ["TS", "6S"], "bet": 10, "outcome": None}]
    assert (ana.text("title"), look(bo).text("#turn")) == (
        "● Your turn! · Upcard",
        "Ana’s turn 30 seconds left",
    )
    assert (bo.moves, "Your turn" in bo.text("title")) == ([], False)
    stand_all(two)
    [played] = state(ana)["played"]
    assert (
        played.items()
        >= {
            "names": ["Ana", "Bo"],
            "bets": [10, 25],
            "cards": ROUND.split(),
            "moves": ["stand"] * 2,
            "nets": [-10, 25],
        }.items()
    )
    assert (state(ana)["turn"], state(ana)["dealer"], seats(ana, "hands")["Bo"]) == (None, [], [])
    assert look(ana).text(".message") == "Dealer’s 17 beats your 16. You lose 10."
    assert ana.text("#chips") == "Bo 1,025 Ana (you) 990"
    assert (
        ana.fetch(f"/replay/?bets=10,25&cards={ROUND}&moves=stand,stand&format=json").json()["net"]
        == 15
    )
    assert Round.objects.count() == Record.objects.count() == 0


def test_a_bet_out_of_range_and_a_move_out_of_turn_say_so_and_change_nothing(two):
    ana, bo = two
    assert "5 to 500, and that would be 505" in ana.move("deal", bet="505").text(".remark")
    form = ana.press("#chip-500").form("#undo", do="", chip="5")
    assert "5 to 500" in ana.send(*form).text(".remark")
    before_the_deal = bo.form("#deal", move="hit")
    assert "not your turn" in bo.send(*before_the_deal).text(".remark")
    bet(ana, bo)
    before = state(ana)["seats"]
    fields = {each["name"]: each["value"] for each in bo.page.select("#moves input")}
    for path, form in before_the_deal, (bo.home, fields | {"move": "hit"}):
        assert bo.send(path, form).text(".remark") == "It is Ana’s turn, not yours."
        assert bo.response.status_code == 400
    assert bo.fetch(f"{bo.home}?format=json", form).json() == {
        "error": "It is Ana’s turn, not yours."
    }
    assert state(ana)["seats"] == before


def test_a_form_sent_twice_counts_once_and_another_tabs_is_stale(two):
    ana, bo = two
    chip, other_tab = ana.form("#chip-25"), look(ana).form("#chip-100")
    assert ana.send(*chip).send(*chip).text("#deal").startswith("Bet 25 ")
    assert "had moved on" in ana.send(*other_tab).text(".remark")
    stack(ana, "2 T 6 2 T T 3 3")
    bet(ana, bo)
    hit = look(ana).form("#move-hit")
    assert ana.send(*hit).send(*hit).response.status_code == 200
    assert len(seats(ana, "hands")["Ana"][0]["cards"]) == 3


def test_a_poll_with_no_news_reads_one_row_and_a_tap_or_a_hint_is_none(two):
    ana, bo = two
    look(ana)
    bo.press("#chip-25")
    with CaptureQueriesContext(connection) as asked:
        assert poll(ana).status_code == 204
    assert [query["sql"][:6] for query in asked] == ["SELECT"]
    bet(ana, bo)
    look(ana).press("#hint")
    assert poll(bo).status_code == 204


def test_a_poll_leaves_the_buttons_alone_for_a_bet_and_moves_only_the_new_cards(two):
    ana, bo = two
    cy = join(ana, "Cy")
    look(ana)
    bet(bo)
    news = parsed(poll(ana))
    assert (news.select("#table"), news.select_one(".box:nth-child(2)")["aria-label"]) == (
        [],
        "Bo. Bet 10.",
    )
    stack(ana, "2 T T 6 2 T T T 3")
    bet(cy, ana)
    assert len(parsed(poll(bo)).select(":is(.boxes, .dealer) .slides")) == 8
    look(bo)
    ana.move("hit")
    news = parsed(poll(bo))
    assert [card["aria-label"][:5] for card in news.select(".boxes .slides")] == ["three"]
    assert news.select_one(".message").text == "Ana hits. Ana is to play."


def test_a_reaction_is_one_of_a_few_and_passes(two, monkeypatch):
    ana, bo = two
    form = look(ana).form("#deal")
    assert "no reaction called" in bo.press("[name=react]", react="hello").text(".remark")
    assert bo.press("[value=ouch]", htmx=True).response.status_code == 204
    look(bo).press("[value=wow]")
    assert " ".join(parsed(poll(ana)).select_one("#said").text.split()) == "Bo: Ouch!"
    assert ana.send(*form).response.status_code == 200
    monkeypatch.setattr("game.friends.tables.reactions.SECONDS_HEARD", 0)
    assert not look(ana).text("#said")


def test_a_verdict_is_ones_own_and_the_miss_goes_to_my_mistakes_without_the_hole_card(two):
    ana, bo = two
    bet(ana, bo)
    assert "A mistake" in look(ana).move("hit").text(".remark")
    others = [poll(bo), *(bo.fetch(ana.home + page) for page in ("", "screen/", "?format=json"))]
    assert not any("beats hitting" in each.text for each in others)
    [skill] = Skill.objects.all()
    assert (skill.cell, DrillHand.restored(skill.missed).cards[:3]) == (
        "hard:16:6:2",
        ("TS", "6D", "6S"),
    )
    assert "TC" not in skill.missed
    stack(ana, "T")
    stand_all(two)
    assert "Standing beats hitting" in ana.open(f"{ana.home}results/").text("#mistakes")
    assert ana.text("tbody td:last-child") == "1 of 2 –"
    assert bo.open(f"{ana.home}results/").text("#mistakes, tbody td:last-child") == "– 1 of 1"


def test_hints_are_the_makers_to_allow(two):
    ana, bo = two
    bet(ana, bo)
    hint = look(ana).form("#hint")
    ana.open(f"{ana.home}manage/").press("#hints")
    assert "turned hints off" in ana.send(*hint).text(".remark")
    assert not ana.page.select("#hint, .key.best")
    ana.open(f"{ana.home}manage/").press("#hints")
    assert ana.send(*hint).page.select_one(".key.best")["value"] == "stand"
    assert not look(ana).move("stand").page.select(".key.best") + look(bo).page.select(".key.best")


def test_a_broke_player_reloads_and_the_board_shows_it(two):
    ana, bo = two
    stack(ana, chips={"Ana": 10})
    play_round(two)
    assert look(ana).moves == []
    assert ana.press("#reload").balance == "1,000"
    assert look(bo).text("#chips li:last-child") == "Ana 1 reload 1,000"


def test_a_retired_shoe_is_checked_at_fair_by_those_who_came():
    ana, bo = company("Ana", "Bo", shuffle="round")
    print_ = state(ana)["shoe"]
    play_round([ana, bo])
    [shoe], [played] = state(bo)["retired_shoes"], state(bo)["played"]
    assert (
        sha256(shoe["secret"].encode()).hexdigest() == print_ == played["shoe"] != state(bo)["shoe"]
    )
    link = look(bo).page.select_one("#last-shoe")["href"]
    assert bo.open(f"{ana.home}results/").page.select_one("#shoes a")["href"] == link
    assert (
        bo.fetch(f"{link}&format=json").json()["cards"][: len(played["cards"])] == played["cards"]
    )
    assert Visitor().fetch(f"{ana.home}?format=json").json()["retired_shoes"] == []


def received(visitor):
    """All that a visitor can get, less what differs from one moment to the next."""
    home = visitor.home
    replies = [visitor.fetch(home + page) for page in ("", "?format=json", "screen/", "results/")]
    replies += [
        visitor.fetch(f"{home}news/?{query}", headers=HTMX) for query in ("seen=0.0.0-00", "screen")
    ]
    replies += [visitor.fetch(page) for page in ("/records/export.json", "/friends/")]
    texts = (each.getvalue().decode() for each in replies)
    return [
        re.sub(
            r'(token" value=|left=|left": |exported_at": )"?[^",]+|<b>\d+</b><span class="sr"> sec',
            "",
            text,
        )
        for text in texts
    ]


@pytest.mark.parametrize("up", ["6D", "AD"])
def test_nothing_sent_depends_on_the_hole_card_or_the_rest_of_the_shoe(up):
    ana, bo = company("Ana", "Bo", computers="1")
    stranger, table, seen = Visitor(), Table.objects.get(), []
    stranger.home = ana.home
    stack(ana, f"TS 2C TH {up} 6S 2D KH 5C")
    bet(ana, bo)
    table.refresh_from_db()
    secret, order, dealt = table.saved["shoe"]
    for hole, rest in ("5C", order), ("9H", " ".join(order.split()[::-1])):
        table.saved["round"][1] = f"TS 2C TH {up} 6S 2D KH {hole}"
        table.saved["shoe"] = [secret, rest, dealt]
        table.save()
        seen.append([received(each) for each in (ana, bo, stranger)])
    assert seen[0] == seen[1]
    assert secret not in str(seen)
    assert "king of hearts" in seen[0][2][2]


def test_nothing_sent_to_others_depends_on_a_hidden_bet():
    ana, bo = company("Ana", "Bo", rounds="10")
    play_round([ana, bo], ROUND)
    bet(bo, bet="385")
    assert (seats(bo)["Bo"], seats(ana)["Bo"]) == (625, 1010)
    assert look(ana).text("#chips .has-bet bdi") == "Bo"
    before, now = received(ana), Table.objects.get().state
    stack(ana, seats=(now.seats[0], replace(now.seats[1], bet=5, last_bet=5)))
    assert received(ana) == before


def test_a_tournament_has_two_winners_a_line_to_share_and_a_rematch():
    ana, bo, cy = people = company("Ana", "Bo", "Cy", rounds="10", computers="1")
    stack(ana, "2 T T T 6 2 9 T T T T", played=9)
    bet(ana, bet="500")
    assert "Final bet" in look(bo).text("main")
    bet(bo, cy)
    late = join(ana, "Di")
    assert "seats closed" in late.text("#waiting")
    look(ana).move("stand")
    look(bo).move("stand")
    look(cy).press("#hint").move("stand")
    assert (state(late)["finished"], seats(late, "place")) == (
        True,
        {"Ana": 1, "Arc": 2, "Bo": 3, "Cy": 3},
    )
    assert (look(bo).text("#most-chips"), bo.text("#best-play")) == (
        "Ana 1,500 chips",
        "You 1 of 1 move right",
    )
    assert "Most chips: Ana (1,500 chips). Best play: Bo." in bo.text("#shared")
    assert ana.home not in bo.text("#shared")
    assert "played to its end" in Visitor().open(ana.home).text("#refusal")

    again, form = (
        f"{ana.home}again/",
        lambda who: {"csrfmiddlewaretoken": who.client.cookies["csrftoken"].value},
    )
    look(ana)
    rematch = at(bo.send(again, form(bo)))
    assert "● A rematch is starting" in poll(ana).text
    assert "Join the rematch" in cy.fetch(f"{ana.home}results/", headers=HTMX).text
    assert bo.text(".box-note") == "not here not here not here"
    assert at(Visitor().open(f"{ana.home}screen/")) == f"{rematch}screen/"
    for each in *people, late:
        each.home = at(each.send(again, form(each)))
    assert ({each.home for each in people}, state(ana)["length"]) == ({rematch}, 10)
    assert seats(ana) == dict.fromkeys(["Ana", "Bo", "Cy", "Di", "Arc"], 1000)
    assert "start the game" in look(bo).text("#deal")


def test_the_winners_stay_when_one_is_erased_afterwards():
    ana, bo = company("Ana", "Bo", rounds="10")
    stack(ana, played=9)
    play_round([ana, bo], "2 T 7 2 T T")
    bo.open("/records/wipe/").press("#wipe")
    assert look(ana).text("#winners dd") == "Someone 1,010 chips Someone 1 of 1 move right"


@pytest.mark.parametrize(
    ("computers", "hands", "winner"),
    [
        ("1", "TTT", "You"),
        ("1", "TT2", "The computers"),
        ("0", "TT2", "You"),
        ("0", "T22", "Nobody"),
    ],
)
def test_best_play_is_never_unearned(computers, hands, winner):
    ana, other = make(rounds="10", computers=computers), "T" * int(computers)
    for card in hands:
        stack(ana, first=0)
        play_round([ana], f"{card} {other} 7 {card} {other} T")
    stack(ana, played=10)
    assert look(ana).text("#best-play bdi") == winner


def test_sound_is_switched_at_the_table_and_spoils_no_form(two):
    ana, _ = two
    form = ana.form("#deal")
    assert "sound" in ana.press("#sound").page.select_one("#table")["class"]
    assert ana.send(*form).response.status_code == 200


def test_one_right_move_does_not_win_best_play_from_someone_who_played_on():
    ana, bo = company("Ana", "Bo", rounds="10")
    play_round([ana, bo], "T T 6 T T T T")
    look(bo).press("#leave")
    for cards in "T T 7 T T T", "T T 7 T T T", "2 2 7 2 2 T":
        play_round([ana], cards)
    stack(ana, played=10)
    assert look(bo).text("#best-play") == "Ana 3 of 4 moves right"


@pytest.mark.long
def test_json_holds_the_last_fifty_rounds_and_the_books_balance():
    ana = make(computers="2", decks="1")
    for number in range(1, 53):
        bet(ana, bet="5")
        while "deal" not in ana.moves:
            ana.move(min(ana.moves))
        if number == 50:
            check_books(state(ana))
    assert [each["number"] for each in state(ana)["played"]] == list(range(3, 53))


def test_no_template_reads_a_tables_state_which_holds_the_hidden_cards():
    pages = list((Path(__file__).parents[3] / "templates").rglob("*.html"))
    assert pages
    assert [page for page in pages if "table.state" in page.read_text(encoding="utf-8")] == []
