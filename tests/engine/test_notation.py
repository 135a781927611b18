from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.engine.cards import DECK, RANKS
from game.engine.errors import BetError, CardError, GameError, RuleError
from game.engine.notation import read_amount, read_cards, read_moves, suited
from game.engine.rules import CHOICES, HOME, READY_MADE, TOUGH, Rules, from_query, read_rules


@pytest.mark.parametrize(
    "typed",
    [
        "TS,9D",
        "10s, 9d",
        " 10♠ 9♦ ",
        "10♠️,9♦️",
        "♠10 ♦9",
        "ts9d",
        "10s-9d",
        "１０Ｓ，９Ｄ",
        "\ufeffTS,\u00a09D\u200b,",
        "ten of spades and nine of diamonds",
    ],
)
def test_cards_as_people_type_them(typed):
    assert read_cards(typed) == ("TS", "9D")


@pytest.mark.parametrize("typed", ["1", "11", "AX", "S", "0", "<b>", "10⁵"])
def test_what_is_no_card_is_named(typed):
    with pytest.raises(CardError, match="is not a card"):
        read_cards(f"AS,{typed}")


def test_cards_without_suits_do_not_repeat_without_need():
    assert sorted(suited(read_cards("A A AS A"), Rules(decks=1))) == ["AC", "AD", "AH", "AS"]


@pytest.mark.parametrize(
    ("typed", "moves"),
    [
        (" Double down, EVEN MONEY;hit ", "double even_money hit"),
        ("hit then stand", "hit stand"),
        ("Hit twice, and then stay.", "hit hit stand"),
        ("split -> hit → stick & stand", "split hit stand stand"),
        ("P, D, H, S", "split double hit stand"),
    ],
)
def test_moves_as_people_type_them(typed, moves):
    assert read_moves(typed) == tuple(moves.split())


@pytest.mark.parametrize(
    ("typed", "amount"),
    [
        ("10", 10),
        (" 1,000 ", 1000),
        ("7.5", Fraction(15, 2)),
        ("7,5", Fraction(15, 2)),
        ("−3", -3),
        ("– 8", -8),
        ("1k", 1000),
        ("$2.5K", 2500),
        ("1,5 k €", 1500),
        ("2m", 2_000_000),
        ("25 dollars", 25),
        ("USD 25", 25),
        ("١٢٫٥", Fraction(25, 2)),
        ("１０", 10),
    ],
)
def test_amounts_as_people_type_them(typed, amount):
    assert read_amount(typed, "bet") == amount


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "ten",
        "1e3",
        "NaN",
        "inf",
        "1/2",
        "7.3",
        "9" * 5000,
        "k",
        "1kk",
        "1.250k",
        "10⁵",
        "1₀",
        "1②",
        "⒈5",
        "1¼",
    ],
)
def test_what_is_no_amount_is_refused(typed):
    with pytest.raises(BetError, match="The bet"):
        read_amount(typed, "bet")


def test_a_key_beside_a_set_changes_that_one_rule():
    rules = from_query("rules=tough&decks=2&colour=red")
    assert (rules.differences(TOUGH), rules.decks, rules.name) == (("decks",), 2, "Custom")
    assert from_query("hands=3&surrender=no").name == "Classic"
    assert read_rules({"rules": " Home Game ", "blackjack": "3 to 2"}) == HOME
    assert from_query("rules=tough&blackjack=6-5&double=10 to 11") == TOUGH


@pytest.mark.parametrize(("query", "cause"), [("rules=reno", "reno"), ("decks=9", "decks")])
def test_a_wrong_rule_is_named(query, cause):
    with pytest.raises(RuleError, match=cause):
        from_query(query)


junk = st.text() | st.text("AT10259JQKSHDCshdc♠♦ ,.-+:٣²\0")


@settings(max_examples=400)
@given(junk)
def test_any_text_is_read_or_refused(typed):
    with suppress(GameError):
        assert all(card in DECK or card in RANKS for card in read_cards(typed))
    with suppress(GameError):
        assert len(read_moves(typed)) <= len(typed)
    with suppress(GameError):
        assert read_amount(typed, "bet").denominator in (1, 2)


words = st.sampled_from([*READY_MADE, *(word for key in CHOICES for word in CHOICES[key])])


@settings(max_examples=300)
@given(st.dictionaries(st.sampled_from(["rules", *CHOICES]), junk | words, max_size=2))
def test_any_parameters_are_rules_or_refused(params):
    with suppress(RuleError):
        rules = read_rules(params)
        assert from_query(rules.stored) == rules
