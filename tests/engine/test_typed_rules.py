from dataclasses import replace
from fractions import Fraction

import pytest

from game.engine.errors import BetError, RuleError
from game.engine.moves import Move
from game.engine.notation import read_cards, read_decimal
from game.engine.replay import replay
from game.engine.rules import CASINO_TABLES, STANDARD, Rules, from_query, read_rules
from game.solver import solve

BARE = Rules(double_after_split=False, surrender=False)


@pytest.mark.parametrize(
    ("query", "rules"),
    [
        ("rules=6D H17 DAS LS", CASINO_TABLES["vegas"]),
        ("rules=6 decks, h17, das, ls", CASINO_TABLES["vegas"]),
        ("rules=2D S17 NDAS", replace(BARE, decks=2)),
        ("rules=2D/S17/no DAS", replace(BARE, decks=2)),
        (
            "rules=8D H17 DAS RSA 6:5",
            Rules(decks=8, soft17="hit", resplit_aces=True, blackjack="6:5", surrender=False),
        ),
        ("rules=6D S17 DAS ENHC", CASINO_TABLES["european"]),
        ("rules=6D ENHC ES DAS", Rules(peek=False)),
        ("rules=6D H17&decks=1", replace(BARE, decks=1, soft17="hit")),
        ("rules=Atlantic City", CASINO_TABLES["atlantic"]),
        ("RULES=Double Deck", CASINO_TABLES["double-deck"]),
        ("Decks=1", Rules(decks=1)),
        ("decks=2&Decks=1", Rules(decks=2)),
        ("decks=1D&soft17=H17", Rules(decks=1, soft17="hit")),
        ("rules=tough&blackjack=1.5", replace(from_query("rules=tough"), blackjack="3:2")),
        ("blackjack=1,20", Rules(blackjack="6:5")),
        ("rules=classic&surrender=late&hands=4", STANDARD),
        ("shuffle=1/6&charlie=5 cards", Rules(shuffle="sixth", charlie=5)),
    ],
)
def test_rules_as_players_write_them(query, rules):
    assert from_query(query) == rules


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("rules=6D H17 XYZ", "“XYZ”"),
        ("rules=9D H17", "“9D”"),
        ("rules=6D H17 S17", "cannot both hold"),
        ("peek=no&surrender=late", "would be early"),
        ("rules=6D ENHC LS", "would be early"),
        ("surrender=early", "does not peek"),
        ("blackjack=1.3", "“1.3”"),
        ("decks=H17", "“H17”"),
    ],
)
def test_what_cannot_be_meant_is_named(query, cause):
    with pytest.raises(RuleError, match=cause):
        from_query(query)


@pytest.mark.parametrize(
    ("key", "edge"),
    [
        ("vegas", 0.53),
        ("atlantic", 0.43),
        ("european", 0.51),
        ("double-deck", 0.38),
        ("six-five", 2.00),
    ],
)
def test_a_casino_table_has_a_name_and_is_stored_as_custom(key, edge):
    rules = from_query(f"rules={key}")
    assert round(-100 * solve(rules).expectation, 2) == edge
    assert (rules.address, rules.named) == (f"rules={key}", key)
    assert rules.name != "Custom"
    assert key not in rules.stored
    assert from_query(rules.stored) == rules


@pytest.mark.parametrize(("hole", "net"), [("KD", 10), ("5D", 7)])
def test_with_no_even_money_a_blackjack_may_insure(hole, net):
    rules, cards = from_query("blackjack=6:5&even_money=no"), ("AS", "AH", "KS", hole)
    assert replay(rules, 10, 100, cards, []).legal == (Move.DECLINE, Move.INSURE)
    assert replay(rules, 10, 100, cards, [Move.INSURE]).net == net
    assert replay(rules, 10, 10, cards, []).finished


def test_a_sixth_of_the_shoe():
    assert [Rules(decks=decks, shuffle="sixth").shuffle_at for decks in (1, 6)] == [8, 52]


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        ("a 9 and a 7", "97"),
        ("A 9 AND A 7", "97"),
        ("an ace and a 7", "A7"),
        ("a 2, a 3 and an 8", "238"),
        ("a king and 5", "K5"),
        ("A nine and seven", "97"),
        ("5, a king and 2", "5K2"),
        ("a ten, six", "T6"),
        ("a 9, a 7,", "97"),
        ("A king", "AK"),
        ("A king,", "AK"),
        ("A, king and 5", "AK5"),
        ("A & 7", "A7"),
        ("a 9", "A9"),
        ("A and A", "AA"),
        ("A, 9 and 7", "A97"),
    ],
)
def test_an_article_is_no_ace(typed, cards):
    assert read_cards(typed) == tuple(cards)


@pytest.mark.parametrize(
    ("typed", "amount"),
    [
        ("$1,000", 1000),
        ("1 000", 1000),
        ("€15", 15),
        ("7,25 €", Fraction(29, 4)),
        ("1.000,50", Fraction(2001, 2)),
        ("$1,250.75", Fraction(5003, 4)),
        ("1.000.000", 10**6),
        ("0.125", Fraction(1, 8)),
        ("-$5", -5),
    ],
)
def test_amounts_with_signs_and_marks(typed, amount):
    assert read_decimal(typed, "bet") == amount


def test_an_amount_that_reads_two_ways_is_refused():
    with pytest.raises(BetError, match=r"could be 1500 or 1\.5"):
        read_decimal("1.500", "bet")


def test_shorthand_spelt_out_and_a_minus_that_could_mean_either():
    spelt = read_rules({"rules": "6D DAS late surrender D10-11 BJ pays 6:5"})
    assert spelt == read_rules({"rules": "6D DAS LS D10 6:5"})
    assert not read_rules({"rules": "6D DAS no LS"}).surrender
    with pytest.raises(RuleError, match="with it or without"):
        read_rules({"rules": "6D -DAS"})
