import pytest

from game.records.models import Round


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


def test_why_explains_the_last_move_once_the_round_is_over(visitor):
    assert "When you have a move" in visitor.open("/play/why/").text(".aid")
    visitor.play("T 6 3 9 T", "hit").open("/play/why/")
    assert "You chose Hit" in visitor.text(".last-move")
    assert Round.objects.get().hinted == 0


@pytest.mark.parametrize("htmx", [False, True])
def test_the_verdict_comes_straight_after_the_move(visitor, htmx):
    assert not visitor.open().play("T 9 T 9", "stand").text(".slip")
    visitor.press("#hints", hints="off", verdicts="on")
    assert visitor.play("T 9 T 9", "stand", htmx=htmx).page.select_one(".slip.right b")
    assert "stand" in visitor.play("T 9 T 9 T", "hit", htmx=htmx).text(".slip.wrong").lower()
    assert not visitor.play("T 9 T 9", htmx=htmx).text(".slip")


def test_the_count_is_off_until_asked_for_and_leaves_out_the_hole_card(visitor):
    assert not visitor.open("/play/?decks=1").play("2 5 3 K 9").text(".count")
    assert visitor.press("#hints", counting="show").text(".count") == "Count +3 True +3.2"
    assert visitor.move("stand").text(".count") == "Count +2 True +2.2"


@pytest.mark.parametrize(("answer", "tone"), [("−8", "right"), ("8", "wrong")])
def test_the_count_is_asked_for_now_and_then(visitor, answer, tone):
    visitor.open().press("#hints", counting="ask")
    asked = [bool(visitor.play("T 9 T 9", "stand").page.select("#count")) for _ in range(4)]
    assert (asked, visitor.text(".count")) == ([False, False, False, True], "")

    visitor.press(".slip button", count=answer)
    assert "The running count is −8" in visitor.text(f".slip.{tone}")
    assert not visitor.page.select("#count")


def test_a_wrong_setting_is_named(visitor):
    assert "counting is off or show or ask" in visitor.open().press("#hints", counting="x").text()


def test_a_hint_once_shown_counts_though_it_is_switched_off_at_the_other_table(hinted):
    hinted.play("T 9 T 9").open("/play/?game=chips").press("#hints")
    hinted.open("/play/?game=points").move("stand")
    assert Round.objects.get().hinted == 1
