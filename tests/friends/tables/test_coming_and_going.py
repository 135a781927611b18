"""The faults that card rooms are reported for."""

import json
from datetime import timedelta

import pytest
from django.utils import timezone

from game.accounts.models import Session
from game.accounts.pages.purging import purge
from game.coach.models import Skill
from game.friends.challenges.models import Challenge
from game.friends.tables.models import Friend, PlayedRound, RetiredShoe, Table
from game.records.models import Player
from tests.accounts.people import PASSWORD, sign_in, sign_up
from tests.friends.challenges import people as challenges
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
    wait,
)
from tests.support.visitor import Visitor

pytestmark = pytest.mark.django_db

# Ana has 11 and Bo 20, against a 6. The next card is a ten, and so is the one after.
ROUND = "5S TH 6D 6S KH TC TD TS"


@pytest.fixture
def two():
    ana, bo = company("Ana", "Bo")
    stack(ana, ROUND)
    bet(ana, bo)
    return look(ana), bo


def sign_out(visitor):
    return visitor.open("/accounts/").press("[action='/accounts/logout/'] button")


def device(of, name):
    other = sign_in(Visitor(), name)
    other.home = of.home
    return other


def test_a_reload_or_a_long_sleep_gives_the_same_seat_and_hand_back():
    ana = make(computers="1")
    stack(ana, ROUND)
    held = look(ana).move("deal").text(".box.own")
    wait(ana, 50 * 3600)
    assert "5s" in poll(ana).text
    assert (look(ana).text(".box.own"), ana.page.select("#clock")) == (held, [])
    assert ana.move("double").balance == "1,020"


@pytest.mark.parametrize(
    "finder", [poll, state, look, lambda bo: Visitor().fetch(f"{bo.home}screen/")]
)
def test_whichever_request_finds_a_deadline_applies_it_and_the_coach_does_not_grade_it(two, finder):
    ana, bo = two
    wait(ana, 29)
    finder(bo)
    assert Table.objects.get().state.round.moves == ()
    wait(ana, 1)
    finder(bo)
    assert Table.objects.get().state.round.moves == ("stand",)
    assert "your hand stood" in look(ana).text(".remark")
    stand_all(two)
    assert "No finished round has a move of yours" in ana.open(f"{ana.home}results/").text("#play")
    assert not Skill.objects.exists()


@pytest.mark.parametrize(("late", "move", "chips"), [(29.5, "double", 1020), (30, "stand", 1010)])
def test_a_move_that_meets_its_own_timeout_counts_once_one_way_or_the_other(two, late, move, chips):
    ana, bo = two
    wait(ana, late)
    assert ("came too late" in ana.move("double").text(".remark")) == (move == "stand")
    wait(ana, 1)
    look(bo).move("stand")
    assert (state(bo)["played"][0]["moves"], seats(bo)["Ana"]) == ([move, "stand"], chips)


def test_a_maker_who_leaves_freezes_nothing_and_comes_back_with_any_button(two):
    ana, bo = two
    wait(ana, 30)
    look(bo).move("stand")
    stack(ana, "9 9 9 9 9 9 9 9")
    bet(bo)
    wait(ana, 20)
    assert (state(bo)["turn"], seats(bo, "away")["Ana"]) == ("Bo", True)
    assert look(bo).move("stand").move("deal").moves
    assert "You are away" in look(ana).text("#waiting")
    assert (seats(ana, "away")["Ana"], state(ana)["seconds_left"]) == (True, None)
    ana.press("[name=react]")
    assert (seats(ana, "away")["Ana"], round(state(ana)["seconds_left"])) == (False, 30)


def test_the_lobby_is_the_makers_while_they_give_a_sign_and_anyones_after_two_minutes():
    ana, bo = company("Ana", "Bo")
    stack(ana, "9 9 9 9")
    for _ in range(3):
        wait(ana, 100)
        bo.fetch(f"{ana.home}here/")
        ana.fetch(f"{ana.home}here/")
    assert look(bo).text("#turn") == "Ana starts the game"
    wait(ana, 140)
    assert "Bet 10 and start the game" in poll(bo).text
    assert look(ana).text("#turn") == "You start the game"
    bet(bo)
    wait(ana, 140)
    assert round(state(bo)["seconds_left"]) == 20
    wait(ana, 20)
    assert state(bo)["turn"] == "Bo"


def test_someone_who_sits_down_in_mid_round_waits_and_changes_no_order(two):
    ana, bo = two
    stand = ana.form("#move-stand")
    cy = join(ana, "Cy")
    assert (cy.moves, seats(cy, "hands")["Cy"], state(cy)["turn"]) == ([], [], "Ana")
    assert "play from the next" in cy.text("#waiting")
    ana.send(*stand)
    look(bo).move("stand")
    play_round([cy, bo, ana])
    assert [each["names"] for each in state(ana)["played"]] == [["Ana", "Bo"], ["Ana", "Bo", "Cy"]]


@pytest.mark.parametrize("rounds", ["open", "10"])
def test_a_table_that_everyone_has_left_deals_nothing_and_waits(rounds):
    people = company("Ana", "Bo", rounds=rounds, computers="3")
    play_round(people)
    before = state(people[0])
    for _ in range(5):
        wait(people[0], 3600)
        assert state(people[0]) == before


@pytest.mark.parametrize("failing", ["Table.save", "PlayedRound.save", "Friend.save"])
def test_a_crash_in_the_middle_of_a_double_loses_no_chips(monkeypatch, failing):
    ana = make()
    stack(ana, "5 6 6 T T T")
    double = look(ana).move("deal").form("#move-double")
    before = state(ana)
    with monkeypatch.context() as broken, pytest.raises(ZeroDivisionError):  # noqa: PT012
        broken.setattr(f"game.friends.tables.models.{failing}", lambda *_, **__: 1 / 0)
        ana.send(*double)
    assert state(ana) == before
    assert ana.send(*double).send(*double).balance == "1,020"
    check_books(state(ana))


def test_leaving_frees_the_seat_and_keeps_the_chips(two):
    ana, bo = two
    assert ana.press("#leave").text("#waiting") == "You leave when this round ends."
    assert len(look(bo).move("stand").page.select(".box .card")) == 4
    assert (list(seats(bo)), look(ana).text(".purse")) == (["Bo"], "Watching")
    assert ana.text("#waiting") == "You are watching, with 1,010 chips."
    assert ana.press("#sit").balance == "1,010"


def test_chips_that_were_tapped_and_never_placed_are_not_dropped_in_silence():
    ana, bo = company("Ana", "Bo", rounds="10")
    stack(ana, ROUND)
    assert bo.press("#chip-100").text(".message") == "100 is ready. The button below places it."
    bet(ana)
    wait(ana, 20)
    assert look(bo).text(".remark") == "The clock ran out before your bet was placed, so it is 5."


def test_someone_who_is_out_is_offered_the_clock_only_while_none_runs():
    ana, bo, cy = company("Ana", "Bo", "Cy", rounds="10")
    stack(ana, chips={"Bo": 10})
    play_round([ana, bo, cy], "T 2 T 7 T 2 T T")
    assert look(bo).text("#hurry") == "Start the clock"
    bet(cy)
    assert 'id="waiting"' in (news := poll(bo).text)
    assert 'id="hurry"' not in news


def test_signing_up_does_not_put_off_the_purge_of_old_rooms():
    ana = challenges.make("Ana", rounds="5")
    make("Ana", ana)
    long_ago = timezone.now() - timedelta(days=80)
    for rooms in Table, Challenge:
        rooms.objects.update(active_at=long_ago)
    sign_up(ana)
    assert [rooms.objects.get().active_at for rooms in (Table, Challenge)] == [long_ago] * 2


def test_signing_up_in_mid_round_keeps_the_seat_and_the_hand_on_every_device(two):
    ana, bo = two
    laptop = device(sign_up(ana, "ana"), "ana")
    look(laptop).move("double")
    look(bo).move("stand")
    assert (seats(ana), look(ana).balance) == ({"Ana": 1020, "Bo": 1010}, "1,020")
    assert ana.page.select("#manage")


def test_a_guest_who_signs_in_to_an_account_at_the_same_table_leaves_one_seat():
    ana = make("Ana", sign_up(Visitor(), "ana"))
    phone, bo = join(ana, "Ana again"), join(ana, "Bo")
    stack(ana, "9 9 9 9 9 9 9 9")
    bet(ana, phone, bo)
    look(ana).move("stand")
    sign_in(phone, "ana")
    assert state(bo)["turn"] == "Bo"
    look(bo).move("stand")
    assert (list(seats(bo)), look(phone).moves, Friend.objects.count()) == (
        ["Ana", "Bo"],
        ["deal"],
        2,
    )


@pytest.mark.parametrize(
    ("rounds", "meanwhile"), [("open", {"Bo": False}), ("10", {"Ana": True, "Bo": False})]
)
def test_signing_out_leaves_no_seat_to_wait_for_and_signing_in_gives_it_back(rounds, meanwhile):
    ana = make("Ana", sign_up(Visitor(), "ana"), rounds=rounds)
    bo = join(ana, "Bo")
    play_round([ana, bo], ROUND)
    asking = look(ana).page.select_one("#poll")["hx-get"]
    sign_out(ana)
    assert seats(bo, "away") == meanwhile
    assert ana.fetch(asking, headers={"HX-Request": "true"})["HX-Refresh"] == "true"
    assert look(ana).page.select("#join")
    sign_in(ana, "ana")
    assert (seats(bo), any(seats(bo, "away").values())) == ({"Ana": 1010, "Bo": 1010}, False)


def test_signing_out_of_one_device_leaves_the_seat_to_the_other(two):
    ana, _ = two
    laptop = device(sign_up(ana, "ana"), "ana")
    sign_out(ana)
    assert (
        look(laptop).move("stand").text("#waiting")
        == "You have no move left to make in this round."
    )


def test_the_export_holds_ones_own_rounds_and_no_other_name(two):
    ana, bo = two
    ana.move("double")
    look(bo).move("stand")
    text = ana.fetch("/records/export.json").getvalue().decode()
    [table], [played] = json.loads(text)["tables"], json.loads(text)["table_rounds"]
    assert table.items() >= {"name": "Ana", "made_by_you": True, "chips": 1020}.items()
    assert (
        played.items()
        >= {"table": table["code"], "bet": 10, "moves": ["double"], "net": 20}.items()
    )
    assert played["hands"] == [{"cards": ["5S", "6S", "TD"], "bet": 20, "outcome": "win"}]
    assert '"Bo"' not in text


ERASINGS = {
    "reset": lambda who: who.open("/records/reset/").press("#reset"),
    "wipe": lambda who: who.open("/records/wipe/").press("#wipe"),
    "delete": lambda who: (
        sign_up(who, "x").open("/accounts/delete/").press("#delete", password=PASSWORD)
    ),
}


@pytest.mark.parametrize("how", ERASINGS)
def test_erasing_in_ones_turn_takes_the_name_and_the_seat_and_play_goes_on(two, how):
    ana, bo = two
    ERASINGS[how](ana)
    assert state(bo)["turn"] == "Bo"
    look(bo).move("stand")
    assert (seats(bo), state(bo)["played"][0]["names"]) == ({"Bo": 1010}, ["Someone", "Bo"])
    kept = [list(model.objects.values_list()) for model in (Table, Friend, PlayedRound)]
    assert "Ana" not in f"{kept}{bo.response.text}"
    assert bool(Table.objects.get().maker_id) == (how == "reset")


def test_the_purge_takes_an_expired_guests_seat_and_an_idle_table():
    ana, bo = company("Ana", "Bo", shuffle="round")
    play_round([ana, bo])
    Session.objects.filter(pk=ana.session_key).delete()
    Player.objects.update(created_at=timezone.now() - timedelta(days=2))
    wait(ana, 89 * 86400)
    purge(trust_clock=True)
    assert list(seats(bo)) == ["Bo"]
    wait(ana, 91 * 86400)
    purge(trust_clock=True)
    assert [model.objects.count() for model in (Table, Friend, PlayedRound, RetiredShoe)] == [0] * 4
    assert look(bo).response.status_code == 404
