from urllib.parse import urlencode

import pytest
from django.test import Client
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.answers import answers
from tests.support.visitor import HTMX, fields

pytestmark = pytest.mark.django_db

ALL_BUT_TENS = "23456789" * 4


def ask(client, **params):
    return client.get("/hand/", params | {"format": "json"})


def press(visitor, button, **changes):
    """Send the form as a browser with no script would."""
    pressed = visitor.page.select_one(button)
    sent = fields(visitor.page.select_one("form")) | changes
    sent |= {pressed["name"]: pressed["value"]} if pressed.has_attr("name") else {}
    visitor.open(f"/hand/?{urlencode(sent)}")
    shown = fields(visitor.page.select_one("form"))
    return shown["hand"], shown["up"], shown["seen"]


@pytest.mark.long
def test_json_has_the_known_values(client):
    for answer in answers("hands"):
        cards = {key: ",".join(answer[key]) for key in ("hand", "up", "seen")}
        reply = client.get(f"/hand/?{answer['rules']}&{urlencode(cards)}&format=json").json()
        assert reply["values"] == pytest.approx(answer["values"], abs=1e-9), answer
        assert reply["values"][reply["best"]] == pytest.approx(max(answer["values"].values()))


@pytest.mark.parametrize(
    ("hand", "up", "seen"),
    [
        ("10 6", "k", "5 5 a"),
        ("10♠, 6♥️", " q♦ ", "5c;5d;as"),
        ("ts6h", "Jack of clubs", "55A"),
        ("１０，６", "T\u200b", "five, five and ace,"),
    ],
)
def test_cards_as_people_type_them(client, hand, up, seen):
    clean = ask(client, hand="T,6", up="T", seen="5,5,A").json()
    assert ask(client, hand=hand, up=up, seen=seen).json() == clean


def test_ranks_decide_only_whether_the_hand_is_a_pair(client):
    assert "split" in ask(client, rules="tough", hand="K,K", up="6").json()["values"]
    assert "split" not in ask(client, rules="tough", hand="K,Q", up="6").json()["values"]
    assert ask(client, decks=1, hand="T,T", up="T", seen="T" * 13).status_code == 200


def test_a_blackjack_against_an_ace_is_asked_about_even_money(client):
    reply = ask(client, rules="tough", hand="A,K", up="A").json()
    assert reply["best"] == "even_money"
    assert reply["values"] == pytest.approx({"even_money": 1, "decline": 0.831}, abs=1e-3)


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("hand=T,6&up=T&decks=0", "decks cannot be “0”"),
        ("hand=T,X&up=T", "Your hand: “X” is not a card"),
        ("hand=T,6&up=T&seen=1", "Cards seen: “1” is not a card"),
        ("hand=T&up=T", "at least two cards"),
        ("up=T", "at least two cards"),
        ("hand=T,6", "needs an up card"),
        ("hand=T,6&up=T,5", "one up card, not 2"),
        ("hand=T,6,9&up=T", "bust at 25"),
        ("hand=T,6,5&up=T", "is 21"),
        ("hand=A,K&up=9", "blackjack"),
        ("rules=home&hand=2,2,3,3,4&up=9", "5-Card Charlie"),
        ("rules=home&hand=5,5&up=5&seen=5,5", "5 fives here, and 1 deck holds only 4"),
        ("rules=home&hand=K,K&up=K&seen=K,K", "5 kings"),
        ("rules=home&hand=AS,5H&up=AS", "ace of spades"),
        ("rules=home&hand=T,6&up=T&seen=" + "T" * 15, "17 ten-value cards"),
        (f"rules=home&hand=A,A&up=A&seen=A{ALL_BUT_TENS}", "must have blackjack"),
        (f"rules=home&hand=T,T&up=A&seen=AA{ALL_BUT_TENS}{'T' * 14}", "Too few cards"),
        ("hand=T,6&up=T&seen=" + "2" * 10_000, "the largest shoe holds"),
    ],
    ids=range(18),
)
def test_a_bad_hand_is_refused_with_its_cause(visitor, query, cause):
    reply = visitor.client.get(f"/hand/?{query}&format=json")
    assert reply.status_code == 400
    assert cause in reply.json()["error"]
    assert visitor.open(f"/hand/?{query}").response.status_code == 400
    assert cause in visitor.page.select_one("[role=alert]").text


def test_a_mistake_loses_nothing_that_was_typed(visitor):
    visitor.open("/hand/?rules=home&hand=T,6&up=<b>&seen=5")
    form = fields(visitor.page.select_one("form"))
    assert [form[key] for key in ("hand", "up", "seen", "charlie")] == ["T,6", "<b>", "5", "5"]
    assert visitor.page.select_one("[aria-invalid]")["name"] == "up"


def test_the_page_has_the_why_the_exact_values_and_insurance(visitor):
    page = visitor.open("/hand/?hand=8,8&up=T").page
    assert page.select_one("#answer h2").text == "A pair of 8s against a 10"
    assert page.select_one("#exact tr").get_text(" ", strip=True) == "Split −0.474894"
    assert not visitor.response.cookies
    page = visitor.open("/hand/?hand=T,9&up=A").page
    assert [each.text for each in page.select(".verdict b")] == ["Stand", "Decline"]


def test_the_picker_works_without_a_script(visitor):
    visitor.open("/hand/")
    assert press(visitor, "#add-T") == ("10♠", "", "")
    assert visitor.response.status_code == 200
    press(visitor, "#add-6")
    assert press(visitor, "#add-9") == ("10♠ 6♥", "9♦", "")
    assert press(visitor, "#add-K") == ("10♠ 6♥", "K♦", "")
    assert visitor.page.select_one(".verdict b").text == "Surrender"
    press(visitor, "#add-5", to="seen")
    assert press(visitor, "#add-5") == ("10♠ 6♥", "K♦", "5 5")
    assert press(visitor, "#remove-seen-0") == ("10♠ 6♥", "K♦", "5")
    assert press(visitor, "#remove-hand-0") == ("6♥", "K♦", "5")
    assert press(visitor, "#add-A") == ("6♥ A♣", "K♦", "5")
    assert press(visitor, "form button", hand="9 9") == ("9 9", "K♦", "5")


def test_a_hand_that_names_its_up_card_replaces_the_one_left_in_the_form(visitor):
    visitor.open("/hand/")
    assert press(visitor, "#analyse", hand="16 v 10") == ("10 6", "10", "")
    assert press(visitor, "#analyse", hand="A7 v 9") == ("A 7", "9", "")
    assert press(visitor, "#analyse", hand="AX v 8") == ("AX v 8", "9", "")
    assert press(visitor, "#analyse", hand="A6 v 8") == ("A 6", "8", "")
    assert press(visitor, "#analyse", hand="A5") == ("A 5", "8", "")
    press(visitor, "#analyse", hand="A7 v 9", up="5")
    assert "Two different up cards" in visitor.text("#error")


def test_a_half_picked_hand_has_an_address_that_opens(client):
    address = client.get("/hand/?to=hand&add=7", headers=HTMX)["HX-Replace-Url"]
    reply = client.get(address)
    assert reply.status_code == 200
    assert 'value="7♠"' in reply.text


@pytest.mark.long
@settings(max_examples=120)
@given(
    params=st.dictionaries(
        st.sampled_from(["hand", "up", "seen", "to", "add", "remove", "format", "rules"]),
        st.text("A2589TKSH, ♠", max_size=8)
        | st.text(max_size=5)
        | st.sampled_from(["json", "hand", "up", "seen", "up-0", "home", "8,8", "A", "\0\r\n"]),
    )
)
def test_junk_never_breaks_the_page(params):
    assert Client().get("/hand/", params, headers=HTMX).status_code in (200, 400)
