from urllib.parse import urlencode

import pytest

from game.tools.typed_hand import read_hand


def asked(client, **params):
    return client.get(f"/hand/?{urlencode(params)}&format=json")


@pytest.mark.parametrize(
    ("typed", "hand", "up"),
    [
        ("10 6 v 10", "T6", "T"),
        ("A7 v 9", "A7", "9"),
        ("a7v9", "A7", "9"),
        ("10-6 vs K", "T6", "K"),
        ("A & 7 against a 9", "A7", "9"),
        ("a 9 and a 7", "97", ""),
        ("a 9 against a 7", "A9", "7"),
        ("five, seven vs. the dealer’s ace", "57", "A"),
        ("pair of 8s v ace", "88", "A"),
        ("a pair of sixes", "66", ""),
        ("pair of 10's", "TT", ""),
        ("aces", "AA", ""),
        ("two 8s", "88", ""),
        ("two eights v 9?", "88", "9"),
        ("two aces", "AA", ""),
        ("two seven", "27", ""),
        ("8's", "88", ""),
        ("a 9, a 7", "97", ""),
        ("a 9 + a 7", "97", ""),
        ("a 9, 7", "A97", ""),
        ("18 soft", "A7", ""),
        ("nines", "99", ""),
        ("16", "T6", ""),
        ("Hard 12", "T2", ""),
        ("a soft 18 v 3", "A7", "3"),
        ("8", "53", ""),
        ("16vT", "T6", "T"),
        ("AAvsK", "AA", "K"),
        ("five seven", "57", ""),
        ("8s v 6", "88", "6"),
        ("10S VS 6", "TT", "6"),
        ("8s", "88", ""),
        ("16 dealer 10", "T6", "T"),
        ("I have soft 18, and the dealer shows a 9", "A7", "9"),
        ("Dealer has 10, me 16", "T6", "T"),
        ("22", "22", ""),
        ("97", "97", ""),
    ],
)
def test_a_hand_as_it_is_said(typed, hand, up):
    assert read_hand(typed)[:2] == (tuple(hand), tuple(up))


def test_it_gets_the_same_answer_as_the_clean_one(client, db):
    clean = asked(client, hand="A,7", up="9").json()
    assert asked(client, hand="soft 18 v 9").json() == clean
    assert asked(client, hand="A7 v 9", up="a 9").json() == clean
    assert asked(client, hand="A7", up="Dealer 9").json() == clean


@pytest.mark.parametrize(
    ("params", "cause"),
    [
        ({"hand": "A7 v 9", "up": "T"}, "Two different up cards"),
        ({"hand": "A7 v 9 v 8"}, "one dealer’s card"),
        ({"hand": "8S", "up": "6"}, "at least two cards"),
        ({"hand": "1⁶", "up": "6"}, "is not a card"),
        ({"hand": "hard 21", "up": "T"}, "Hard 21 is no two-card hand"),
        ({"hand": "soft 9", "up": "T"}, "Soft 9 is no two-card hand"),
    ],
)
def test_what_cannot_be_meant_is_named(client, db, params, cause):
    reply = asked(client, **params)
    assert (reply.status_code, cause in reply.json()["error"]) == (400, True)


def test_the_page_says_what_it_understood(visitor):
    assert (
        visitor.open("/hand/?hand=16&up=T").text("#understood") == "Hard 16 is taken to be 10, 6."
    )


def test_an_eight_of_spades_that_is_taken_for_a_pair_is_said_to_be(visitor):
    assert visitor.open("/hand/?hand=8s+v+6").text("#understood") == "“8s” is taken to be a pair."


def test_a_replay_offers_only_the_moves_that_it_has_cards_for(visitor):
    links = visitor.open("/replay/?cards=TS,9D,6H,8C").page.select(".replay .actions a")
    assert [link.text for link in links] == ["Stand", "Surrender"]
    assert all(visitor.open(link["href"]).response.status_code == 200 for link in links)


def test_a_round_given_up_replays_to_its_end(visitor):
    game = visitor.open().play("T 9 6 8").saved.id.hex
    visitor.open("/play/new/").press("#start").open(f"/records/games/{game}/")
    visitor.open(visitor.page.select_one("a[href^='/replay/?']")["href"] + "&step=1")
    assert visitor.text(".message") == "The round was given up. You lose 10."
    assert not visitor.page.select(".replay .actions a")


@pytest.mark.parametrize(("word", "finished"), [("yes", True), ("no", False), ("0", False)])
def test_a_round_is_given_up_only_if_its_address_says_so(client, word, finished):
    reply = client.get(f"/replay/?cards=T,9,6,8&given_up={word}&format=json")
    assert reply.json()["finished"] is finished
