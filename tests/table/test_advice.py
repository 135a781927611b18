import re
from dataclasses import replace
from fractions import Fraction

import pytest

from game.engine.boxes import Box
from game.engine.game_types import GameType
from game.engine.games import Game
from game.engine.notation import suited
from game.records.models import Round
from game.table import count


def best(visitor):
    return [button["value"] for button in visitor.page.select(".key.best")]


@pytest.fixture
def hinted(visitor):
    return visitor.open().press("#hints")


def test_the_best_move_is_marked_only_while_the_switch_is_on(visitor):
    assert best(visitor.open().play("T T 6 9")) == []
    assert best(visitor.press("#hints")) == ["surrender"]
    assert visitor.open().page.select_one("#hints")["aria-checked"] == "true"
    assert best(visitor.press("#hints")) == []


@pytest.mark.parametrize(
    ("rules", "cards", "moves", "bet", "expected"),
    [
        ("standard", "A 6 A 9", "", "10", "split"),
        ("standard", "A 6 A 9", "", "100", "hit"),
        ("standard", "6 6 5 9", "", "100", "hit"),
        ("standard", "7 T 4 9 5", "hit", "10", "stand"),
        ("standard", "T A T 9", "", "10", "decline"),
        ("standard", "A A K 9", "", "10", "decline"),
        ("tough", "A A K 9", "", "10", "even_money"),
        ("standard", "8 6 8 9 3", "split", "10", "double"),
    ],
)
def test_the_best_move_is_on_offer_and_affordable(hinted, rules, cards, moves, bet, expected):
    hinted.open(f"/play/?rules={rules}").play(cards, *moves.split(), bet=bet)
    assert best(hinted) == [expected]


def test_the_history_knows_which_decisions_had_a_hint_showing(visitor):
    visitor.open().play("2 T 2 9 2 2 2 2", "hit")
    visitor.open("/play/why/").move("hit")
    visitor.open("/play/help/").move("hit")
    visitor.press("#hints").press("#hints").move("hit", "stand")
    assert Round.objects.get().hinted == 0b01010


def test_hint_opens_on_the_current_cell(visitor):
    visitor.open().play("A 9 7 9").open("/play/hint/")
    assert len(visitor.page.select(".aid td.current")) == 1
    assert "soft 18" in visitor.text(".aid").lower()


def test_a_new_player_hears_the_coach_only_after_a_mistake(visitor):
    assert not visitor.open().play("T 9 T 9", "stand").text(".remark")
    assert visitor.play("6 6 5 T T", "stand").text(".remark b") == "A mistake."
    assert (
        not visitor.press("#hints", hints="off", verdicts="off")
        .play("6 6 5 T T", "stand")
        .text(".remark")
    )


def test_after_a_mistake_why_explains_it_and_spoils_nothing(visitor):
    link = visitor.open().play("T 6 3 9 2 T", "hit").page.select_one(".remark a")["href"]
    for address in link, "/play/why/":
        assert "You chose Hit" in visitor.open(address).text(".last-move")
    visitor.move("stand")
    assert Round.objects.get().hinted == 0


def test_the_reason_holds_the_best_move_against_the_one_that_was_made(visitor):
    said = visitor.open().play("T T 2 9", "stand").open("/play/why/").text(".aid .verdict")
    assert "while standing loses" in said
    assert "surrender" not in said


def at_a_high_count(visitor):
    """Classic, with counting on, after thirty-five small cards, seven of each rank."""
    visitor.open("/play/?game=chips&rules=classic").play("T 9 T 9", "stand", bet=10)
    game = visitor.saved.game
    small = suited("23456" * 7, game.rules)
    rest = list(game.shoe.order)
    for card in small:
        rest.remove(card)
    visitor.stack(
        shoe=replace(game.shoe, order=(*small, *rest), dealt=len(small)), last_bets=(Box(10),)
    )
    return visitor.press("#hints", verdicts="on", counting="show")


def test_with_counting_on_badge_hint_and_verdict_agree(visitor):
    differ = "By the chart, hit; by the count, stand."
    at_a_high_count(visitor).play("T T 6 9 T")
    assert (best(visitor), visitor.text(".remark")) == (["stand"], differ)
    visitor.open("/play/hint/")
    assert (visitor.text(".hint .verdict b"), visitor.text(".hint .caveat")) == ("Stand", differ)
    assert (
        visitor.move("hit").text(".remark.right")
        == f"No mistake, but an index missed. {differ} Why?"
    )
    assert visitor.play("T T 6 9", "stand").text(".remark") == f"Well counted. {differ} Why?"


def test_totals_can_be_hidden_until_the_round_is_over(visitor):
    visitor.open().press("#hints", hints="off", totals="off").play("T 9 7 9", htmx=True)
    assert not re.search(r"\b17\b", visitor.text(".hand, .message, #announce"))
    assert visitor.move("stand").text(".total b") == "Hard 18 Hard 17"


def test_a_grey_button_and_the_felt_say_what_the_rules_forbid(visitor):
    visitor.open("/play/?double=10-11&peek=no&charlie=6").play("5 6 4 9")
    assert visitor.text("#move-double") == "Double hard 10 to 11 only"
    for rule in "Double on 10–11 only", "No peek", "Early surrender", "6-Card Charlie":
        assert rule in visitor.text(".lettering")


def test_the_count_is_asked_beside_a_verdict_and_says_when_it_cannot_be(visitor):
    visitor.open().press("#hints", counting="ask", verdicts="on").stack(rounds=3)
    assert visitor.play("T 9 T 9", "stand").page.select(".remark.right #count")
    assert "cards left" not in visitor.text(".felt")
    visitor.open("/play/?game=chips&rules=home")
    assert "every round is shuffled" in visitor.text(".count")


def test_why_explains_the_last_move_once_the_round_is_over(visitor):
    assert "When you have a move" in visitor.open("/play/why/").text(".aid")
    visitor.play("T 6 3 9 T", "hit").open("/play/why/")
    assert "You chose Hit" in visitor.text(".last-move")
    assert Round.objects.get().hinted == 0


@pytest.mark.parametrize("htmx", [False, True])
def test_the_verdict_comes_straight_after_the_move(visitor, htmx):
    assert not visitor.open().play("T 9 T 9", "stand").text(".remark")
    visitor.press("#hints", hints="off", verdicts="on")
    assert visitor.play("T 9 T 9", "stand", htmx=htmx).page.select_one(".remark.right b")
    assert "stand" in visitor.play("T 9 T 9 T", "hit", htmx=htmx).text(".remark.wrong").lower()
    assert not visitor.play("T 9 T 9", htmx=htmx).text(".remark")


def test_the_count_is_off_until_asked_for_and_leaves_out_the_hole_card(visitor):
    assert not visitor.open("/play/?decks=1").play("2 5 3 K 9").text(".count")
    assert visitor.press("#hints", counting="show").text(".count") == "Count +3 True +3.2"
    assert visitor.move("stand").text(".count") == "Count +2 True +2.2"


@pytest.mark.parametrize(("answer", "tone"), [("−8", "right"), ("8", "wrong")])
def test_the_count_is_asked_for_now_and_then(visitor, answer, tone):
    visitor.open().press("#hints", counting="ask")
    asked = [bool(visitor.play("T 9 T 9", "stand").page.select("#count")) for _ in range(4)]
    assert (asked, visitor.text(".count")) == ([False, False, False, True], "")

    visitor.press("#check", count=answer)
    assert "The running count is −8" in visitor.text(f".remark.{tone}")
    assert not visitor.page.select("#count")


def test_a_wrong_setting_is_named(visitor):
    assert "counting is off or show or ask" in visitor.open().press("#hints", counting="x").text()


def test_a_hint_once_shown_counts_though_it_is_switched_off_at_the_other_table(hinted):
    hinted.play("T 9 T 9").open("/play/?game=chips").press("#hints")
    hinted.open("/play/?game=points").move("stand")
    assert Round.objects.get().hinted == 1


def test_a_true_count_just_short_of_an_index_does_not_show_as_reaching_it(monkeypatch):
    monkeypatch.setattr(count, "true_count", lambda running, unseen: Fraction(296, 100))
    assert count.shown_count(Game.start(GameType.CHIPS)).true == "+2.9"


@pytest.mark.long
def test_on_the_last_round_of_a_shoe_every_page_goes_by_the_count(visitor):
    visitor.open("/play/?game=chips&decks=1&shuffle=half&surrender=no")
    visitor.press("#hints", verdicts="on", counting="show").stack(last_bets=(Box(10),))
    visitor.play("2 2 3 3 4 4 5 2 3 4 5", "hit", "hit", "hit", "stand")
    visitor.play("2 6 4 6 6 6", "hit", "stand").play("9 8 9 9", "stand")
    shown = visitor.stack("7 3 5 8").move("deal").text("#hi-lo b").split()[1]
    assert best(visitor) == ["stand"]
    form = visitor.form("[value=hit]")
    said = visitor.stack("T").send(*form).text(".remark b")
    assert visitor.saved.game.shoe_is_undealt
    assert said == visitor.send(*form).text(".remark b")
    assert said == "No mistake, but an index missed."
    visitor.open().press("#hints", counting="off")
    assert visitor.open("/play/why/").text(".aid .move") == "Stand"
    assert visitor.open("/review/").text("#round-4 .grade").startswith(said)
    assert not visitor.page.select("#round-4 .remark:-soup-contains('Good move')")
    link = visitor.page.select_one("#round-4 a")
    assert f"true count {shown.partition('.')[0]}" in link.text
    assert visitor.open(link["href"]).text("#true-count b") == shown.partition(".")[0]


def test_the_count_is_asked_until_it_is_given_whatever_is_tapped(visitor):
    visitor.open("/play/?game=chips").press("#hints", counting="ask").stack(
        rounds=3, last_bets=(Box(10),)
    )
    visitor.play("T 9 T 9", "stand").press("#chip-5").press("#chip-25").press("#undo")
    assert visitor.press("#check", count="-2").text(".remark b") == "Right."
    assert not visitor.press("#chip-5").page.select("#count")
    assert not visitor.press("#clear").open().page.select("#count")
