import pytest

from game.accounts.models import Session
from game.engine.rules import CLASSIC, NAMED, STANDARD, TOUGH
from tests.accounts.people import sign_in, sign_up
from tests.support.visitor import Visitor

PICKERS = ["/guide/dealer/", "/guide/", "/strategy/", "/hand/", "/replay/", "/practice/"]


def named(visitor):
    return visitor.text("#rules-named b")


def follow(visitor, words):
    links = visitor.page.select(".masthead a, .colophon a")
    return visitor.open(next(link["href"] for link in links if link.text.strip() == words))


def choose(visitor, key, page="/guide/"):
    return visitor.open(page).press(f"[name=choose][value={key}]")


@pytest.mark.parametrize("page", PICKERS)
def test_rules_chosen_in_any_picker_follow_the_visitor(visitor, page):
    assert named(choose(visitor, "vegas", page)) == "Las Vegas shoe rules"
    for words in "Guide", "Strategy", "Analyse a hand", "Replay a round", "Practice":
        assert named(follow(visitor, words)) == "Las Vegas shoe rules"
    for game in "points", "chips":
        assert visitor.open(f"/play/?game={game}").saved.game.rules == NAMED["vegas"]


def test_a_bare_tool_means_standard_and_a_shared_link_changes_nothing(visitor):
    choose(visitor, "tough")
    assert named(visitor.open("/strategy/")) == "Standard rules"
    for link in "/strategy/?rules=home", "/guide/dealer/?rules=home", "/play/?rules=home":
        visitor.open(link)
    assert named(visitor.open("/guide/")) == "Tough dealer rules"


def test_until_someone_chooses_each_game_has_its_own_and_reading_stores_nothing(visitor):
    for page in PICKERS:
        visitor.open(f"{page}?rules=tough")
    assert not Session.objects.exists()
    assert visitor.open("/play/?game=points").saved.game.rules == STANDARD
    assert visitor.open("/play/?game=chips").saved.game.rules == CLASSIC


def test_a_game_under_way_keeps_its_rules_and_the_next_takes_mine(visitor):
    visitor.open().play("TS 9D 9H 8C", "stand")
    assert choose(visitor, "tough").open().saved.game.rules == STANDARD
    assert visitor.open("/play/new/").press("#start").saved.game.rules == TOUGH


def test_the_later_choice_wins_at_sign_in_and_reaches_every_device(visitor):
    choose(sign_up(visitor), "tough")
    phone = sign_in(choose(Visitor(), "european"))
    assert named(phone.open("/guide/")) == named(visitor.open("/guide/")) == "European rules"
    tablet = choose(Visitor(), "home")
    choose(visitor, "atlantic")
    assert named(sign_in(tablet).open("/guide/")) == "Atlantic City rules"


def test_choosing_keeps_what_was_typed(visitor):
    visitor.open("/hand/").press("[name=choose][value=tough]", hand="10 6", up="K")
    assert visitor.text("#answer h2") == "Hard 16 against a king"
    assert named(visitor) == "Tough dealer rules"


@pytest.mark.parametrize("header", [{"Sec-Fetch-Site": "cross-site"}, {"Origin": "https://a.test"}])
def test_another_site_cannot_choose(visitor, header):
    assert visitor.client.post("/rules/", {"choose": "tough"}, headers=header).status_code == 403
    assert not Session.objects.exists()


@pytest.mark.parametrize("then", ["//elsewhere.test/", "https://elsewhere.test/", "/a%0Ab", ""])
def test_the_way_back_stays_on_the_site(visitor, then):
    reply = visitor.client.post(f"/rules/?then={then}", {"choose": "tough"})
    assert reply["Location"] == "/strategy/?rules=tough"


def test_a_course_that_is_begun_keeps_its_rules_whichever_game_is_opened(visitor):
    visitor.open("/course/awkward/hands/").move("stand").open("/play/?game=chips")
    assert named(visitor.open("/guide/")) == "Classic rules"
    assert named(visitor.open("/course/")) == "Standard rules"
