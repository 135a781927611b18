"""Perfect Pairs and 21+3: the prize that a box's first cards make, and what it pays."""

from collections.abc import Sequence
from enum import StrEnum

from game.engine.cards import RANKS, Card

_RED = "HD"
# An ace is high or low, but no run goes round it.
RUNS = {frozenset((RANKS + RANKS[0])[low : low + 3]) for low in range(len(RANKS) - 1)}


class Win(StrEnum):
    PERFECT_PAIR = "Perfect pair"
    COLOURED_PAIR = "Coloured pair"
    MIXED_PAIR = "Mixed pair"
    SUITED_THREE = "Suited three of a kind"
    STRAIGHT_FLUSH = "Straight flush"
    THREE_OF_A_KIND = "Three of a kind"
    STRAIGHT = "Straight"
    FLUSH = "Flush"


class Side(StrEnum):
    PAIRS = "pairs"
    POKER = "poker"

    @property
    def full_name(self) -> str:
        return "Perfect Pairs" if self is Side.PAIRS else "21+3"

    def made(self, dealt: Sequence[Card]) -> Win | None:
        """`dealt` is the box's two cards, and then the up card."""
        return _pair(dealt[:2]) if self is Side.PAIRS else _poker_hand(dealt[:3])


PRIZES = {
    Side.PAIRS: {Win.PERFECT_PAIR: 25, Win.COLOURED_PAIR: 12, Win.MIXED_PAIR: 6},
    Side.POKER: {
        Win.SUITED_THREE: 100,
        Win.STRAIGHT_FLUSH: 40,
        Win.THREE_OF_A_KIND: 30,
        Win.STRAIGHT: 10,
        Win.FLUSH: 5,
    },
}


def _pair(cards: Sequence[Card]) -> Win | None:
    (rank, suit), (other_rank, other_suit) = ((card[0], card[1]) for card in cards)
    if rank != other_rank:
        return None
    if suit == other_suit:
        return Win.PERFECT_PAIR
    return Win.COLOURED_PAIR if (suit in _RED) == (other_suit in _RED) else Win.MIXED_PAIR


def _poker_hand(cards: Sequence[Card]) -> Win | None:
    ranks, suited = frozenset(card[0] for card in cards), len({card[1] for card in cards}) == 1
    if len(ranks) == 1:
        return Win.SUITED_THREE if suited else Win.THREE_OF_A_KIND
    if ranks in RUNS:
        return Win.STRAIGHT_FLUSH if suited else Win.STRAIGHT
    return Win.FLUSH if suited else None
