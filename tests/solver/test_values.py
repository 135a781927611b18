"""`move_values` against the plain reference, on rules and shoes that the data does not cover."""

import random
from collections import Counter

import pytest

from game.engine.errors import CardError
from game.engine.moves import Decision, Move, decision_for
from game.engine.rules import STANDARD, Rules, from_query
from game.solver import best_move, move_values
from game.solver.ranking import ranked
from tests.solver.cases import any_decision, any_left, any_rules, decision, leaving, shown, unseen
from tests.solver.reference import Reference


def assert_agrees(rules, asked, left):
    expected = Reference(rules, asked.up).values(asked, "".join(sorted(left)))
    values = move_values(rules, asked, leaving(rules, asked, left))
    assert values == pytest.approx(expected, abs=1e-12), (rules.stored, asked, left)
    return values


@pytest.mark.parametrize("seed", range(40))
def test_any_rules_and_any_hand_that_is_not_split(seed):
    rng = random.Random(seed)
    rules = any_rules(rng)
    asked = any_decision(rng, rules)
    while Move.SPLIT in asked.moves:
        asked = any_decision(rng, rules)
    some = Counter(any_left(rng, rules, asked, 8) + "789TTTT")
    assert_agrees(rules, asked, "".join((some & Counter(unseen(rules, shown(asked)))).elements()))


@pytest.mark.parametrize(
    ("query", "cards", "up", "hands", "left"),
    [
        ("hands=2", "88", "6", 1, "3388899TTTTTT"),
        ("hands=3", "88", "6", 1, "3388899TTTTTT"),
        ("hands=4", "88", "6", 1, "33888899TTTTTT"),
        ("hands=4&double_after_split=no", "88", "6", 1, "33888899TTTTTT"),
        ("hands=4&double=10-11", "77", "6", 1, "2347777TTTTTTTT"),
        ("hands=4&double=9-11&soft17=hit", "77", "6", 1, "A277777TTTTTTTT"),
        ("hands=4", "88", "6", 2, "33888899TTTTTT"),
        ("hands=4", "88", "T", 3, "A3888899TTTTTT"),
        ("hands=4", "99", "A", 1, "2899999TTTTTT"),
        ("hands=4&peek=no", "99", "A", 1, "2899999TTTTTT"),
        ("hands=4&peek=no&surrender=no", "88", "T", 1, "AA38888TTTTTTT"),
        ("hands=4&pairs=rank", "TT", "6", 1, "A699TTTTTTTTT"),
        ("hands=4", "AA", "T", 1, "AAA569TTTT"),
        ("hands=4&resplit_aces=yes", "AA", "T", 1, "AAAAA569TTTT"),
        ("hands=4&resplit_aces=yes", "AA", "A", 2, "AAAA569TTTT"),
        ("hands=3&resplit_aces=yes&peek=no", "AA", "A", 1, "AAAA569TTTT"),
        ("hands=4&hit_split_aces=yes", "AA", "6", 1, "AA5599TTTTTTT"),
        ("hands=4&hit_split_aces=yes&resplit_aces=yes", "AA", "6", 1, "AAAA5TTTTTTTTTT"),
        ("hands=2&charlie=5", "22", "T", 1, "A22339TTTTTT"),
        ("hands=3&charlie=5&peek=no", "22", "T", 1, "AA222TTTTTTTTT"),
        ("hands=3&charlie=5&hit_split_aces=yes&resplit_aces=yes", "AA", "9", 1, "AAA22TTTTTTTTT"),
        ("hands=2&charlie=6&double=none", "22", "T", 1, "AA2222TTTTTTTT"),
        ("hands=2&charlie=7&hit_split_aces=yes", "AA", "T", 1, "AAAAA22TTTTTTTT"),
    ],
)
def test_splits_played_out_hand_after_hand(query, cards, up, hands, left):
    rules = from_query(query)
    assert Move.SPLIT in assert_agrees(rules, decision(rules, cards, up, hands), left)


@pytest.mark.parametrize(
    ("query", "cards", "up", "hands"),
    [
        ("decks=1&peek=no&charlie=5", "T222", "A", 1),
        ("decks=2&soft17=hit", "87", "T", 2),
        ("decks=8&hands=1&pairs=rank", "99", "7", 1),
    ],
)
def test_whole_shoes(query, cards, up, hands):
    rules = from_query(query)
    asked = decision(rules, cards, up, hands)
    assert_agrees(rules, asked, unseen(rules, shown(asked)))


def test_suits_and_faces_count_as_their_values():
    as_dealt = move_values(STANDARD, decision_for(STANDARD, ("KH", "QS"), "JD"), ["5C", "KD"])
    assert as_dealt == move_values(STANDARD, decision_for(STANDARD, ("T", "T"), "T"), "5T")


def test_only_the_moves_on_offer_are_valued():
    everything = move_values(STANDARD, decision(STANDARD, "88", "6"))
    short_of_chips = Decision(("8", "8"), "6", (Move.STAND, Move.HIT))
    assert move_values(STANDARD, short_of_chips) == pytest.approx(
        {"stand": everything["stand"], "hit": everything["hit"]}, abs=1e-14
    )


def test_insurance_follows_the_tens_left():
    rules = Rules(decks=1)
    asked = Decision(("5", "6"), "A", (Move.DECLINE, Move.INSURE))
    assert move_values(rules, asked) == pytest.approx({"decline": 0, "insure": 1.5 * 16 / 49 - 0.5})
    assert best_move(move_values(rules, asked, "2")) is Move.DECLINE
    assert best_move(move_values(rules, asked, "23")) is Move.INSURE


@pytest.mark.parametrize(
    ("pays", "payout", "best"), [("1:1", 1, "even_money"), ("2:1", 2, "decline")]
)
def test_even_money_follows_the_payout(pays, payout, best):
    rules = Rules(decks=1, blackjack=pays)
    values = move_values(rules, decision_for(rules, ("A", "T"), "A"), "TT")
    assert values == pytest.approx({"decline": payout * 34 / 47, "even_money": 1})
    assert best_move(values) == best


def test_equal_values_go_in_the_order_of_the_moves():
    values = {Move.SURRENDER: -0.5, Move.SPLIT: -0.5 + 1e-15, Move.HIT: -0.5, Move.STAND: -0.6}
    assert ranked(values) == (Move.HIT, Move.SPLIT, Move.SURRENDER, Move.STAND)


@pytest.mark.parametrize(
    ("decks", "seen", "message"),
    [
        (1, "6666", "There are 5 sixes here, and 1 deck holds only 4."),
        (2, "K" * 31, "There are 33 ten-value cards here, and 2 decks hold only 32."),
        (8, "A" * 10_000, "There are 10000 aces here, and 8 decks hold only 32."),
    ],
    ids=["sixes", "tens", "thousands"],
)
def test_more_of_a_card_than_the_shoe_holds(decks, seen, message):
    rules = Rules(decks=decks)
    with pytest.raises(CardError, match=message):
        move_values(rules, decision(rules, "T6", "T"), seen)
