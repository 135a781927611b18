import pytest

from game.accounts.models import Session
from game.engine.rules import NAMED, STANDARD, TOUGH
from tests.accounts.people import sign_in, sign_up
from tests.support.visitor import Visitor

PICKERS = ["/guide/dealer/", "/guide/", "/strategy/", "/hand/", "/replay/", "/practice/"]


def named(visitor):
    return visitor.text("#rules-named b")


def follow(visitor, words):
    links = visitor.open("/guide/").page.select("main a")
    return visitor.open(next(link["href"] for link in links if link.text.strip() == words))


def choose(visitor, key, page="/guide/"):
    return visitor.open(page).press(f"[name=choose][value={key}]")


@pytest.mark.parametrize("page", PICKERS)
def test_rules_chosen_in_any_picker_follow_the_visitor(visitor, page):
    assert named(choose(visitor, "vegas", page)) == "Las Vegas shoe rules"
    for words in "The chart", "Analyse a hand", "Replay a round", "Practice":
        assert named(follow(visitor, words)) == "Las Vegas shoe rules"
    for game in "points", "chips":
        assert visitor.open(f"/play/?game={game}").saved.game.rules == NAMED["vegas"]


def test_a_bare_tool_means_standard_and_a_shared_link_changes_nothing(visitor):
    choose(visitor, "tough")
    assert named(visitor.open("/strategy/")) == "Standard rules"
    for link in "/strategy/?rules=home", "/guide/dealer/?rules=home", "/play/?rules=home":
        visitor.open(link)
    assert named(visitor.open("/guide/")) == "Tough dealer rules"


def test_until_someone_chooses_both_games_are_standard_and_reading_stores_nothing(visitor):
    for page in PICKERS:
        visitor.open(f"{page}?rules=tough")
    assert not Session.objects.exists()
    assert visitor.open("/play/?game=points").saved.game.rules == STANDARD
    assert visitor.open("/play/?game=chips").saved.game.rules == STANDARD


def test_a_game_under_way_keeps_its_rules_and_the_next_takes_mine(visitor):
    visitor.open().play("TS 9D 9H 8C", "stand")
    assert choose(visitor, "tough").open().saved.game.rules == STANDARD
    assert visitor.open("/play/new/").press("#start").saved.game.rules == TOUGH


@pytest.mark.parametrize("link", ["/play/?game=chips", "/play/?rules=tough", "/play/new/?decks=2"])
def test_opening_a_game_or_a_link_chooses_nothing(visitor, link):
    visitor.open("/practice/").open(link)
    if "new" in link:
        visitor.press("#start")
    assert named(follow(visitor, "Practice")) == "Standard rules"
    assert visitor.open("/play/new/").press("#start").saved.game.rules == STANDARD


@pytest.mark.parametrize("game", ["points", "chips"])
def test_a_choice_counts_only_once_it_is_carried_through(visitor, game):
    visitor.open(f"/play/?game={game}").play("TS 9D 9H 8C", bet=10)
    question = visitor.open(f"/play/rules/?game={game}").press("#play-tough").form("#start")
    assert named(visitor.open("/guide/")) == "Standard rules"
    assert visitor.send(*question).saved.game.rules == TOUGH
    assert named(visitor.open("/guide/")) == "Tough dealer rules"


def test_a_choice_made_in_a_round_can_be_carried_through_after_it(visitor):
    visitor.open("/play/?game=chips").play("TS 9D 9H 8C", bet=10)
    question = visitor.open("/play/rules/").press("#play-tough").response.redirect_chain[-1][0]
    visitor.open().move("stand").open(question).press("#keep")
    assert (visitor.balance, named(visitor.open("/guide/"))) == ("1,010", "Tough dealer rules")


def test_keeping_chips_under_a_links_rules_chooses_nothing(visitor):
    visitor.open("/play/?game=chips").play("TS 9D 9H 8C", "stand", bet=10)
    assert visitor.open("/play/?rules=tough").press("#keep").saved.game.rules == TOUGH
    assert named(visitor.open("/guide/")) == "Standard rules"


def test_a_new_account_takes_the_guests_rules(visitor):
    assert named(sign_up(choose(visitor, "tough")).open("/guide/")) == "Tough dealer rules"


@pytest.mark.parametrize("own", ["tough", None])
def test_signing_in_keeps_the_accounts_rules_and_offers_the_guests(visitor, own):
    name = NAMED[own or "standard"].name
    choose(sign_up(visitor), own) if own else sign_up(visitor)
    phone = sign_in(choose(Visitor(), "european").open())
    assert f"Your account has {name} rules, and as a guest you chose European" in phone.text()
    offer = phone.form("#use-rules")
    assert phone.open(phone.page.select_one("#keep-rules")["href"]).saved.game.rules.name == name
    assert named(visitor.open("/guide/")) == f"{name} rules"
    assert phone.send(*offer).saved.game.rules == NAMED["european"]
    assert named(visitor.open("/guide/")) == "European rules"


def test_nothing_is_offered_when_the_rules_agree(visitor):
    choose(sign_up(visitor), "tough")
    assert not sign_in(choose(Visitor(), "tough")).page.select("#use-rules")


@pytest.mark.parametrize("game", ["points", "chips"])
def test_a_phrase_that_a_choice_passes_over_is_named_and_leaves_no_game(visitor, game):
    visitor.open(f"/play/shoe/?game={game}").press("#add-this", phrase="seven seas")
    assert "“seven seas” was for a shoe that made way" in choose(visitor, "home", "/hand/").text()
    assert not visitor.open("/records/").page.select(".games li")


def test_a_phrase_for_the_next_shoe_outlives_a_choice(visitor):
    visitor.open("/play/shoe/").press("#add-next", next_phrase="seven seas")
    assert "seven seas" not in choose(visitor, "home", "/hand/").text()
    assert visitor.saved.game.shoe.phrase == "seven seas"


def test_a_change_of_rules_between_rounds_names_the_phrase_that_it_passes_over(visitor):
    visitor.open("/play/?game=chips").play("TS 9D 9H 8C", "stand", bet=10)
    visitor.open("/play/shoe/").press("#retire", next_phrase="seven seas")
    assert "“seven seas” was for a shoe" in visitor.open("/play/rules/").press("#play-home").text()


@pytest.mark.parametrize("page", ["/challenge/new/", "/hand/", "/replay/", "/bankroll/"])
def test_enter_in_a_field_chooses_no_rules(visitor, page):
    form = visitor.open(page).page.select_one("main form:has(.rules-picker)")
    assert not form.select_one("button:not([type=button])").has_attr("formaction")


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
