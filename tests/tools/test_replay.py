from urllib.parse import urlencode

import pytest

from game.accounts.models import Session
from tests.support.answers import answers
from tests.support.visitor import fields

ROUND = "/replay/?rules=standard&bet=10&balance=1000&cards=TS,9D,6H,8C,4S"


def test_every_worked_round(client):
    for case in answers("rounds"):
        address = (
            f"/replay/?{case['rules']}&bet={case['bet']}&balance={case['balance']}"
            f"&cards={','.join(case['cards'])}&format=json&moves="
        )
        reply = client.get(address + ",".join(case["moves"])).json()
        assert {key: reply[key] for key in case["result"]} == case["result"]
        assert (reply["finished"], reply["legal"]) == (True, [])
        if case["moves"]:
            early = client.get(address + ",".join(case["moves"][:-1])).json()
            assert (early["finished"], early["legal"]) == (False, case["legal"][-1])
            assert early["dealer"] == case["result"]["dealer"][:1]


def test_typed_cards_and_moves_give_the_same_round(client):
    clean = client.get(f"{ROUND}&moves=hit,stand&format=json").json()
    typed = {"cards": " 10♠, 9d 6♥ 8c 4s K K", "moves": "Hit Stand", "format": "json", "x": "y"}
    assert client.get("/replay/", typed).json() == clean


def test_surplus_cards_need_not_fit_in_the_shoe(client):
    reply = client.get("/replay/?rules=home&cards=AS,9,K,9,AS,AS&format=json")
    assert reply.json()["net"] == 15


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("cards=TS,9D,6H,1X", "“1X” is not a card"),
        ("rules=home&cards=TS,TS,6H,8C", "ten of spades"),
        ("cards=TS,9D,6H", "Too few cards"),
        ("cards=TS,9D,6H,8C&moves=hit", "Too few cards"),
        ("cards=&moves=hit", "No cards"),
        ("cards=TS,9D,6H,8C&moves=split", "split only two cards"),
        ("cards=TS,9D,6H,8C&moves=stand,stand", "one too many"),
        ("cards=TS,9D,6H,8C&moves=fold", "“fold” is not a move"),
        ("cards=5S,9D,6H,8C,2C&moves=double&balance=15", "you have 5"),
        ("cards=TS,9D,6H,8C&bet=7", "multiple of 5"),
        ("cards=TS,9D,6H,8C&bet=0", "at least 5"),
        ("cards=TS,9D,6H,8C&bet=2000", "more than the balance"),
        ("cards=TS,9D,6H,8C&balance=lots", "balance “lots”"),
        ("cards=TS,9D,6H,8C&decks=0", "decks"),
    ],
)
def test_a_refusal_names_its_cause(visitor, query, cause):
    reply = visitor.fetch(f"/replay/?{query}&format=json")
    assert reply.status_code == 400
    assert cause in reply.json()["error"]
    assert visitor.open(f"/replay/?{query}").response.status_code == 400
    assert cause in visitor.text(".notice")
    assert visitor.page.select_one("#cards")["value"] in query


def test_a_bare_address_shows_the_form(visitor):
    assert visitor.open("/replay/").response.status_code == 200
    assert visitor.page.select_one("form [name=cards]")


@pytest.mark.parametrize("page", ["replay", "hand", "bankroll", "fair", "strategy", "indices"])
def test_a_form_that_is_sent_empty_is_shown_again(visitor, page):
    form = visitor.open(f"/{page}/").page.main.select_one("form")
    empty = {each["name"]: "" for each in form.select("input[name]:not([type]), [type=text]")}
    for sent in fields(form), fields(form) | empty:
        assert visitor.open(f"/{page}/?{urlencode(sent)}").response.status_code == 200


def test_a_half_is_read_in_a_balance(client):
    assert client.get(f"{ROUND}&balance=12½&format=json").json()["legal"] == [
        "hit",
        "stand",
        "surrender",
    ]


def test_it_steps_through_the_round_and_sets_no_session(visitor):
    visitor.open(f"{ROUND}&moves=hit,stand")
    totals = [visitor.text(".felt .total b")]
    for _ in range(2):
        totals.append(visitor.open(visitor.page.select_one("#next")["href"]).text(".felt .total b"))

    assert totals == ["Shows 9 Hard 16", "Shows 9 Hard 20", "Hard 17 Hard 20"]
    assert visitor.text(".message") == "Your 20 beats the dealer’s 17. You win 10."
    assert not Session.objects.exists()
