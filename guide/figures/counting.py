"""What the Hi-Lo count is worth.

How often each count comes up is exact. The edge at a count is an estimate: a straight line through
the solver's figure for a fresh shoe, as steep as it finds for five cards taken out.
"""

from dataclasses import dataclass
from functools import cached_property
from math import comb

import numpy as np
from numpy.typing import NDArray

from game.advice.insurance import BREAK_EVEN
from game.engine.cards import DECK, hi_lo, value
from game.engine.rules import Rules
from guide.figures.costly import HIGH_CARDS, LOW_CARDS, count_swing, figure
from guide.stacking import BET

Floats = NDArray[np.float64]

# Near enough what one player and the dealer use between them.
CARDS_A_ROUND = 5
SPREADS = (1, 2, 4, 8)
WIDEST_COUNT = 4

_LOW = sum(hi_lo([card]) > 0 for card in DECK)
_TENS = sum(value(card) == 10 for card in DECK)

# Each point of true count puts half a high card more into every deck that is left.
INSURANCE_COUNT = float(2 * _LOW * (BREAK_EVEN * len(DECK) / _TENS - 1))


@dataclass(frozen=True, slots=True)
class Band:
    """The rounds that start with the true count nearest to `count`, or beyond it at either end."""

    count: int
    share: float
    expectation: float
    # Of its bar, out of 100.
    length: float


@dataclass(frozen=True, slots=True)
class Spread:
    """The usual bet, raised to `high` whenever the count favours the player."""

    high: int
    average_bet: float
    per_hundred: float
    luck: float


@dataclass(frozen=True)
class Counting:
    rules: Rules
    expectation: float
    deviation: float

    @cached_property
    def per_point(self) -> float:
        """What one point of true count adds to the player's expectation."""
        decks_left = self.rules.decks - len(LOW_CARDS) / len(DECK)
        points_apart = (hi_lo(LOW_CARDS) - hi_lo(HIGH_CARDS)) / decks_left
        return figure(count_swing, self.rules) / points_apart

    @property
    def turning_point(self) -> float:
        return -self.expectation / self.per_point

    @property
    def favourable(self) -> float:
        counts, chances = self._counts
        return float(chances[self._edges(counts) > 0].sum())

    @cached_property
    def bands(self) -> list[Band]:
        counts, chances = self._counts
        nearest = np.clip(np.rint(counts), -WIDEST_COUNT, WIDEST_COUNT)
        weights = {int(count): chances * (nearest == count) for count in np.unique(nearest)}
        most = max(inside.sum() for inside in weights.values())
        return [
            Band(
                count,
                float(inside.sum()),
                float(np.average(self._edges(counts), weights=inside)),
                float(100 * inside.sum() / most),
            )
            for count, inside in weights.items()
        ]

    @cached_property
    def spreads(self) -> list[Spread]:
        counts, chances = self._counts
        edges, spreads = self._edges(counts), []
        for times in SPREADS:
            bets = np.where(edges > 0, times * BET, BET)
            luck = self.deviation * np.sqrt(100 * chances @ bets**2)
            result = 100 * chances @ (bets * edges)
            spreads.append(Spread(times * BET, float(chances @ bets), float(result), float(luck)))
        return spreads

    @property
    def rounds_to_tell(self) -> int | None:
        """When the widest spread's expected gain first equals its usual swing; None if it loses."""
        widest = self.spreads[-1]
        if widest.per_hundred <= 0:
            return None
        return int(float(f"{100 * (widest.luck / widest.per_hundred) ** 2:.2g}"))

    def _edges(self, counts: Floats) -> Floats:
        return self.expectation + self.per_point * counts

    @cached_property
    def _counts(self) -> tuple[Floats, Floats]:
        return true_counts(self.rules)


def true_counts(rules: Rules) -> tuple[Floats, Floats]:
    """Every true count that a round can start with, and its chance."""
    size, low = rules.decks * len(DECK), rules.decks * _LOW
    ways = np.array([comb(low, taken) for taken in range(low + 1)], dtype=np.float64)
    neutral_ways = np.array([comb(size - 2 * low, taken) for taken in range(size + 1)], dtype=float)
    lows, highs = np.indices((low + 1, low + 1))
    depths = range(0, max(size - rules.shuffle_at, 1), CARDS_A_ROUND)
    counts, chances = [], []
    for dealt in depths:
        neutrals = dealt - lows - highs
        orders = np.outer(ways, ways) * np.where(neutrals < 0, 0, neutral_ways[neutrals])
        by_running_count = np.bincount((lows - highs + low).ravel(), orders.ravel())
        (reached,) = by_running_count.nonzero()
        counts.append((reached - low) * len(DECK) / (size - dealt))
        chances.append(by_running_count[reached] / float(comb(size, dealt)) / len(depths))
    return np.concatenate(counts), np.concatenate(chances)
