from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement
from math import comb, prod

import pytest

from game.engine.cards import DECK
from game.engine.side_bets import Win
from game.solver.side_bets import (
    FLAT_TWENTY_ONE_PLUS_THREE,
    PERFECT_PAIRS,
    TWENTY_ONE_PLUS_THREE,
)


@pytest.mark.parametrize(
    ("bet", "edges"),
    [
        (PERFECT_PAIRS, {2: 22.33, 6: 6.11, 8: 4.10}),
        (FLAT_TWENTY_ONE_PLUS_THREE, {1: 13.30, 2: 7.26, 4: 4.24, 6: 3.24, 8: 2.74}),
    ],
)
def test_the_edges_are_the_published_ones(bet, edges):
    assert {decks: round(-100 * float(bet.expectation(decks)), 2) for decks in edges} == edges


def test_the_poker_hands_of_six_decks_are_the_published_ones():
    assert list(TWENTY_ONE_PLUS_THREE.ways(6).values()) == [1040, 10368, 25272, 155520, 292896]


@pytest.mark.parametrize("bet", [PERFECT_PAIRS, TWENTY_ONE_PLUS_THREE])
def test_the_formulas_agree_with_judging_every_deal(bet):
    deals = Counter(
        (bet.made(cards), bet.result(cards), tuple(Counter(cards).values()))
        for cards in combinations_with_replacement(DECK, bet.cards)
    )
    for decks in range(1, 9):
        ways, net = Counter(), 0
        for (win, result, copies), count in deals.items():
            dealt = count * prod(comb(decks, each) for each in copies)
            ways[win] += dealt
            net += dealt * result
        assert {win: ways[win] for win in bet.pays} == bet.ways(decks)
        assert Fraction(net, ways.total()) == bet.expectation(decks) < 0


@pytest.mark.parametrize(
    ("cards", "pair", "poker"),
    [
        ("AS 2H 3D", None, Win.STRAIGHT),
        ("KS AS QS", None, Win.STRAIGHT_FLUSH),
        ("KS AH 2D", None, None),
        ("KS QS KS", None, Win.FLUSH),
        ("8S 8C 9D", Win.COLOURED_PAIR, None),
        ("8S 8D 8S", Win.MIXED_PAIR, Win.THREE_OF_A_KIND),
        ("8H 8H 8H", Win.PERFECT_PAIR, Win.SUITED_THREE),
    ],
)
def test_what_the_cards_make(cards, pair, poker):
    assert PERFECT_PAIRS.made(cards.split()) is pair
    assert TWENTY_ONE_PLUS_THREE.made(cards.split()) is poker
