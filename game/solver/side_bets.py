"""Perfect Pairs and 21+3: the exact odds from a fresh shoe."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import comb

from game.engine.cards import DECK, RANKS, SUITS, Card
from game.engine.side_bets import PRIZES, RUNS, Side, Win


def _pair_ways(decks: int) -> dict[Win, int]:
    # Of a rank's six pairs of different suits, two are of one colour.
    return {
        Win.PERFECT_PAIR: len(DECK) * comb(decks, 2),
        Win.COLOURED_PAIR: len(RANKS) * 2 * decks**2,
        Win.MIXED_PAIR: len(RANKS) * 4 * decks**2,
    }


def _poker_ways(decks: int) -> dict[Win, int]:
    of_a_rank, of_a_suit = len(SUITS) * decks, len(RANKS) * decks
    suited_threes = len(DECK) * comb(decks, 3)
    straight_flushes = len(RUNS) * len(SUITS) * decks**3
    return {
        Win.SUITED_THREE: suited_threes,
        Win.STRAIGHT_FLUSH: straight_flushes,
        Win.THREE_OF_A_KIND: len(RANKS) * comb(of_a_rank, 3) - suited_threes,
        Win.STRAIGHT: len(RUNS) * of_a_rank**3 - straight_flushes,
        Win.FLUSH: len(SUITS) * comb(of_a_suit, 3) - straight_flushes - suited_threes,
    }


@dataclass(frozen=True, slots=True)
class SideBet:
    """A bet on so many `cards`: the player's two, then the up card. It `pays` so much to 1."""

    side: Side
    cards: int
    ways: Callable[[int], dict[Win, int]]
    pays: Mapping[Win, int]

    def made(self, dealt: Sequence[Card]) -> Win | None:
        return self.side.made(dealt)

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


PERFECT_PAIRS = SideBet(Side.PAIRS, 2, _pair_ways, PRIZES[Side.PAIRS])
TWENTY_ONE_PLUS_THREE = SideBet(Side.POKER, 3, _poker_ways, PRIZES[Side.POKER])
# As the bet was first offered, with one price for every winning hand.
FLAT_TWENTY_ONE_PLUS_THREE = replace(
    TWENTY_ONE_PLUS_THREE, pays=dict.fromkeys(TWENTY_ONE_PLUS_THREE.pays, 9)
)
SIDE_BETS = {bet.side: bet for bet in (PERFECT_PAIRS, TWENTY_ONE_PLUS_THREE)}
