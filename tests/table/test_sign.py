import pytest

from game.engine.rules import STANDARD, from_query
from tests.support.stacking import saves_of
from tests.support.visitor import fields

SIGN = "Blackjack pays 6 to 5.\r\nDealer hits soft 17. 8 decks. $15-$1,500"
READ = from_query("decks=8&soft17=hit&blackjack=6:5&surrender=no")


def my_rules(visitor):
    with saves_of(visitor.session_key) as saves:
        return saves.rules


def test_a_sign_is_read_checked_changed_and_used_on_the_page_that_was_left(visitor):
    visitor.open("/hand/?hand=9,7&up=K").press("#read-sign", sign=SIGN)
    assert not visitor.client.cookies.get("sessionid")
    assert visitor.text("#understood label") == "Decks Dealer on soft 17 Blackjack wins"
    assert "From “8 decks”." in visitor.text("#understood")
    assert len(visitor.page.select("#assumed select")) == 12
    assert "“$15-$1,500” changes no move" in visitor.text("#reading")
    visitor.press("#use-rules", surrender="yes")
    assert my_rules(visitor) == READ.changed("surrender", "yes")
    assert visitor.text(".verdict b") == "Surrender"


def test_a_sign_left_in_the_box_is_not_lost_to_the_other_button(visitor):
    assert visitor.open("/strategy/card/").press("#use-rules", sign=SIGN).page.select("#understood")


def test_the_tables_own_page_plays_what_the_sign_says(visitor):
    visitor.open("/play/rules/?game=chips")
    visitor.open("/rules/sign/?game=chips&sign=Spanish 21, 8 decks").press("#use-rules")
    assert visitor.saved.game.rules == from_query("rules=spanish&decks=8")
    assert visitor.saved.game.type == "chips"


@pytest.mark.parametrize(
    ("sign", "named"), [("6D H17 XYZ", "“XYZ”"), ("H17 S17", "“H17” and “S17”")]
)
def test_what_cannot_be_read_is_named_and_kept(visitor, sign, named):
    visitor.open("/strategy/").press("#read-sign", sign=sign)
    assert visitor.response.status_code == 400
    assert named in visitor.text("#error")
    assert visitor.text("#sign") == sign


def test_a_relatives_picker_offers_only_what_its_tables_change(visitor):
    visitor.open("/strategy/card/").press("[name=choose][value=free-bet]")
    form = fields(visitor.page.select_one(".rules-picker").find_parent("form"))
    assert set(form) - {"sign"} == {
        "rules",
        "decks",
        "shuffle",
        "soft17",
        "blackjack",
        "even_money",
    }
    visitor.press("#use-rules", decks="8")
    assert my_rules(visitor) == from_query("rules=free-bet&decks=8")
    assert my_rules(visitor.press("[name=choose][value=standard]")) == STANDARD


@pytest.mark.parametrize(("sign", "dealt"), [("2D S17 DS 65%", "65"), ("6D DAS 4/6", "66.7")])
def test_the_planner_keeps_a_depth_that_no_rule_deals(visitor, sign, dealt):
    visitor.open("/bankroll/?bet=25&hours=3&dealt=80").press("#read-sign", sign=sign)
    assert f"{dealt}% dealt" in visitor.text("#planned")
    typed = fields(visitor.press("#use-rules").page.select_one(".planner form"))
    assert (typed["bet"], typed["dealt"]) == ("25", dealt)
    assert not visitor.open("/strategy/").press("#read-sign", sign=sign).page.select("#planned")


@pytest.mark.parametrize(("sign", "dealt"), [("6D DAS 75%", ""), ("6D CSM", ""), ("6D DAS", "65")])
def test_a_signs_depth_replaces_the_planners_last(visitor, sign, dealt):
    visitor.open("/bankroll/?bet=25&hours=3&dealt=65").press("#read-sign", sign=sign)
    assert fields(visitor.press("#use-rules").page.select_one(".planner form"))["dealt"] == dealt
