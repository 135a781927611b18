"""What a counter's bets bring: each true count's share of the rounds, its edge, and its bet."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, SupportsFloat, TypeVar

import numpy as np

from game.engine.rules import Rules
from game.solver.indices import Indices
from game.solver.results import AMOUNTS, Results
from game.solver.survey import COUNTS, DETAILED, joined
from game.solver.true_counts import true_counts

Step = TypeVar("Step")

MOST_STEPS = 20

# At any one count, what is left of a shoe plays much as a game with that few decks does. The edge
# rises by this times the rise in 1 / decks. It is fitted to simulation: see docs/solver.md.
_FEWER_DECKS = 0.0044


class Band(NamedTuple):
    """The rounds that start at one true count, rounded down. `edge` is the player's."""

    true_count: int
    share: float
    edge: float


@dataclass(frozen=True, slots=True)
class Ramp:
    """The average bet and one round's results, in the units of the ramp's steps."""

    average_bet: float
    results: Results

    @property
    def rounds_to_tell(self) -> float | None:
        """When the gain to be expected first equals one standard deviation; None with no gain."""
        mean = self.results.mean
        return (self.results.deviation / mean) ** 2 if mean > 0 else None


class CountedShoe:
    """A shoe dealt to its cut, to one player who follows every index."""

    def __init__(self, rules: Rules, indices: Indices) -> None:
        self._surveyed = np.array(indices.results)
        self._counts, decks_left, self._chances = true_counts(rules)
        self._edges = joined(np.array(indices.edges), self._counts)
        self._edges += _FEWER_DECKS * (1 / decks_left - 1 / rules.decks)

    def bands(self, lowest: int, highest: int) -> list[Band]:
        """Counts beyond the two ends go into the band there. One that never comes is left out."""
        places = np.clip(np.floor(self._counts), lowest, highest).astype(np.int64) - lowest
        shares, gains = (np.bincount(places, self._chances * by) for by in (1, self._edges))
        return [
            Band(lowest + place, float(shares[place]), float(gains[place] / shares[place]))
            for place in np.flatnonzero(shares).tolist()
        ]

    def ramp(self, steps: Sequence[SupportsFloat]) -> Ramp:
        bands = self.bands(COUNTS[0], MOST_STEPS)
        placed = [float(step_at(steps, band.true_count)) for band in bands]
        amounts = np.outer(placed, AMOUNTS).ravel()
        chances = np.concatenate([band.share * self._results(band).chances for band in bands])
        average = sum(bet * band.share for bet, band in zip(placed, bands, strict=True))
        return Ramp(average, Results(amounts, chances))

    def _results(self, band: Band) -> Results:
        mix = [np.interp(band.true_count, DETAILED, one) for one in np.eye(len(DETAILED))]
        return Results(AMOUNTS, np.array(mix) @ self._surveyed).averaging(band.edge)


def step_at(steps: Sequence[Step], true_count: int) -> Step:
    """`steps` are the bets at a true count of 0 or less, +1, +2 and so on."""
    return steps[min(max(true_count, 0), len(steps) - 1)]
