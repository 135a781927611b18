"""Perfect Pairs and 21+3: what the first cards make, and the exact odds from a fresh shoe."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from math import comb

from game.engine.cards import DECK, RANKS, SUITS, Card

_RED = "HD"
# An ace is high or low, but no run goes round it.
_RUNS = {frozenset((RANKS + RANKS[0])[low : low + 3]) for low in range(len(RANKS) - 1)}


class Win(StrEnum):
    PERFECT_PAIR = "Perfect pair"
    COLOURED_PAIR = "Coloured pair"
    MIXED_PAIR = "Mixed pair"
    SUITED_THREE = "Suited three of a kind"
    STRAIGHT_FLUSH = "Straight flush"
    THREE_OF_A_KIND = "Three of a kind"
    STRAIGHT = "Straight"
    FLUSH = "Flush"


def _pair(cards: Sequence[Card]) -> Win | None:
    (rank, suit), (other_rank, other_suit) = ((card[0], card[1]) for card in cards)
    if rank != other_rank:
        return None
    if suit == other_suit:
        return Win.PERFECT_PAIR
    return Win.COLOURED_PAIR if (suit in _RED) == (other_suit in _RED) else Win.MIXED_PAIR


def _pair_ways(decks: int) -> dict[Win, int]:
    # Of a rank's six pairs of different suits, two are of one colour.
    return {
        Win.PERFECT_PAIR: len(DECK) * comb(decks, 2),
        Win.COLOURED_PAIR: len(RANKS) * 2 * decks**2,
        Win.MIXED_PAIR: len(RANKS) * 4 * decks**2,
    }


def _poker_hand(cards: Sequence[Card]) -> Win | None:
    ranks, suited = frozenset(card[0] for card in cards), len({card[1] for card in cards}) == 1
    if len(ranks) == 1:
        return Win.SUITED_THREE if suited else Win.THREE_OF_A_KIND
    if ranks in _RUNS:
        return Win.STRAIGHT_FLUSH if suited else Win.STRAIGHT
    return Win.FLUSH if suited else None


def _poker_ways(decks: int) -> dict[Win, int]:
    of_a_rank, of_a_suit = len(SUITS) * decks, len(RANKS) * decks
    suited_threes = len(DECK) * comb(decks, 3)
    straight_flushes = len(_RUNS) * len(SUITS) * decks**3
    return {
        Win.SUITED_THREE: suited_threes,
        Win.STRAIGHT_FLUSH: straight_flushes,
        Win.THREE_OF_A_KIND: len(RANKS) * comb(of_a_rank, 3) - suited_threes,
        Win.STRAIGHT: len(_RUNS) * of_a_rank**3 - straight_flushes,
        Win.FLUSH: len(SUITS) * comb(of_a_suit, 3) - straight_flushes - suited_threes,
    }


@dataclass(frozen=True, slots=True)
class SideBet:
    """A bet on so many `cards`: the player's two, then the up card. It `pays` so much to 1."""

    cards: int
    judge: Callable[[Sequence[Card]], Win | None]
    ways: Callable[[int], dict[Win, int]]
    pays: Mapping[Win, int]

    def made(self, dealt: Sequence[Card]) -> Win | None:
        return self.judge(dealt[: self.cards])

    def result(self, dealt: Sequence[Card]) -> int:
        """In bets."""
        win = self.made(dealt)
        return -1 if win is None else self.pays[win]

    def chances(self, decks: int) -> dict[Win, Fraction]:
        deals = comb(decks * len(DECK), self.cards)
        return {win: Fraction(ways, deals) for win, ways in self.ways(decks).items()}

    def expectation(self, decks: int) -> Fraction:
        returns = (chance * (self.pays[win] + 1) for win, chance in self.chances(decks).items())
        return sum(returns, Fraction(-1))


PERFECT_PAIRS = SideBet(
    2, _pair, _pair_ways, {Win.PERFECT_PAIR: 25, Win.COLOURED_PAIR: 12, Win.MIXED_PAIR: 6}
)
TWENTY_ONE_PLUS_THREE = SideBet(
    3,
    _poker_hand,
    _poker_ways,
    {
        Win.SUITED_THREE: 100,
        Win.STRAIGHT_FLUSH: 40,
        Win.THREE_OF_A_KIND: 30,
        Win.STRAIGHT: 10,
        Win.FLUSH: 5,
    },
)
# As the bet was first offered, with one price for every winning hand.
FLAT_TWENTY_ONE_PLUS_THREE = SideBet(
    3, _poker_hand, _poker_ways, dict.fromkeys(TWENTY_ONE_PLUS_THREE.pays, 9)
)
