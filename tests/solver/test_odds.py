import random
from collections import Counter

import pytest

from game.engine.errors import CardError
from game.engine.hand import is_blackjack, total
from game.engine.moves import Decision, Move
from game.engine.rules import STANDARD, Rules
from game.solver import bust_chance, dealer_odds, ten_in_hole
from tests.solver.cases import RANKS, any_decision, any_left, any_rules, decision, leaving, unseen
from tests.solver.reference import Reference

FINISHES = ["17", "18", "19", "20", "21", "blackjack", "bust"]


def finish(cards):
    if is_blackjack(cards):
        return "blackjack"
    return "bust" if total(cards).bust else str(total(cards).points)


@pytest.mark.parametrize("up", RANKS)
@pytest.mark.parametrize("rules", [Rules(decks=1), Rules(decks=2, soft17="hit", peek=False)])
def test_the_dealers_odds_agree_with_the_reference(rules, up):
    left = "AAA222334556789TTT"
    reference, expected = Reference(rules, up), Counter(dict.fromkeys(FINISHES, 0.0))
    for hole, chance, shoe in reference.holes(left):
        for cards, share in reference.dealer((up, hole), shoe).items():
            expected[finish(cards)] += float(chance * share)
    odds = dealer_odds(rules, up, unseen(rules, up + left))
    assert list(odds) == FINISHES
    assert odds == pytest.approx(dict(expected), abs=1e-12)


def test_before_the_peek_a_blackjack_is_still_possible():
    assert dealer_odds(STANDARD, "A")["blackjack"] == 0
    assert dealer_odds(STANDARD, "A", after_peek=False)["blackjack"] == pytest.approx(96 / 311)


@pytest.mark.parametrize("seed", range(20))
def test_the_chance_of_busting_agrees_with_the_reference(seed):
    rng = random.Random(seed)
    rules = any_rules(rng)
    asked = any_decision(rng, rules)
    left = any_left(rng, rules, asked, 30)
    draws = Reference(rules, asked.up).next_cards(left)
    expected = sum(chance for card, chance, _ in draws if total((*asked.cards, card)).bust)
    assert bust_chance(rules, asked, leaving(rules, asked, left)) == pytest.approx(float(expected))


def test_the_dealer_has_not_peeked_while_insurance_is_on_offer():
    rules = Rules(decks=1)
    offer = Decision(("T", "2"), "A", (Move.DECLINE, Move.INSURE))
    assert bust_chance(rules, offer) == pytest.approx(15 / 49)
    assert bust_chance(rules, decision(rules, "T2", "A")) == pytest.approx(15 / 48)


@pytest.mark.parametrize(("decks", "loses"), [(1, 5.9), (6, 7.4)])
def test_what_the_insurance_bet_loses(decks, loses):
    assert round(100 * (1 - 3 * ten_in_hole(Rules(decks=decks))), 1) == loses


@pytest.mark.parametrize(
    ("up", "left", "message"),
    [("6", "", "Too few"), ("6", "234", "Too few"), ("A", "TT", "must have blackjack")],
)
def test_a_dealer_who_cannot_play(up, left, message):
    with pytest.raises(CardError, match=message):
        dealer_odds(STANDARD, up, unseen(STANDARD, up + left))


def test_no_card_to_draw_or_to_hide():
    asked = decision(STANDARD, "T6", "9")
    with pytest.raises(CardError, match="Too few"):
        bust_chance(STANDARD, asked, leaving(STANDARD, asked, "5"))
    with pytest.raises(CardError, match="Too few"):
        ten_in_hole(STANDARD, unseen(STANDARD, "A"))
