"""What a counter's bets bring: each true count's share of the rounds, its edge, and its bet."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple, SupportsFloat, TypeVar

import numpy as np
from numpy.random import Generator

from game.engine.cards import DECK
from game.engine.rules import Rules
from game.solver.indices import Indices
from game.solver.results import AMOUNTS, Results
from game.solver.shoe import Floats
from game.solver.survey import COUNTS, DETAILED, joined
from game.solver.true_counts import CARDS_A_ROUND, drawn_courses, evenly, true_counts

Step = TypeVar("Step")

MOST_STEPS = 20
# A round's results are drawn from so many that are equally likely.
_RANKS = 2**13

# At any one count, what is left of a shoe plays much as a game with that few decks does. The edge
# rises by this times the rise in 1 / decks. It is fitted to simulation: see docs/solver.md.
_FEWER_DECKS = 0.0044
# The survey plays each shoe at its best, but the indices stop at +6. So past its last count the
# edge rises by this much less a point. It is fitted too, and tells only in a shoe dealt deep.
_FALLS_BEHIND = 0.004


class Band(NamedTuple):
    """The rounds that start at one true count, rounded down. `edge` is the player's."""

    true_count: int
    share: float
    edge: float


@dataclass(frozen=True, slots=True)
class Ramp:
    """The average bet and one round's results, in the units of the ramp's steps.

    Both take in the rounds sat out. `played` is the share of the others.
    """

    average_bet: float
    played: float
    results: Results

    @property
    def rounds_to_tell(self) -> float | None:
        """When the gain to be expected first equals one standard deviation; None with no gain."""
        mean = self.results.mean
        return (self.results.deviation / mean) ** 2 if mean > 0 else None

    @property
    def score(self) -> float:
        """Don Schlesinger's measure of a game, which does not depend on the size of the bets."""
        return 1_000_000 / rounds if (rounds := self.rounds_to_tell) else 0.0


class Sample(NamedTuple):
    """`nets` are by round and shoe, `means` by round, and `chances` by shoe.

    `rounds` is how many a shoe lasts on average.
    """

    nets: Floats
    means: Floats
    chances: Floats
    rounds: float


class CountedShoe:
    """A shoe dealt to its cut, to one player who follows every index.

    `dealt` is the percentage of it before the cut card, by default what the rules say.
    """

    def __init__(self, rules: Rules, indices: Indices, dealt: Fraction | int | None = None) -> None:
        size = rules.shoe_size
        self.dealt = Fraction(100 * (size - rules.shuffle_at), size) if dealt is None else dealt
        self._decks, self._cut = rules.decks, size * (100 - self.dealt) // 100
        self._per_point = (indices.edges[-1] - indices.edges[0]) / (COUNTS[-1] - COUNTS[0])
        self._surveyed = np.array(indices.results)
        self._counts, decks_left, self._chances = true_counts(rules, self._cut)
        self._edges = joined(np.array(indices.edges), self._counts)
        self._edges += _FEWER_DECKS * (1 / decks_left - 1 / rules.decks)
        self._edges -= _FALLS_BEHIND * np.maximum(self._counts - COUNTS[-1], 0)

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
        shares = np.array([band.share for band in bands])
        return Ramp(
            float(shares @ placed), float(shares @ np.sign(placed)), Results(amounts, chances)
        )

    def moments(self, steps: int) -> Floats:
        """By step of a ramp: what a bet of 1 there adds to a round's mean, and to its square's."""
        sums = np.zeros((steps, 2))
        for band in self.bands(COUNTS[0], MOST_STEPS):
            chances = band.share * self._results(band).chances
            sums[step_at(range(steps), band.true_count)] += chances @ AMOUNTS, chances @ AMOUNTS**2
        return sums

    def sample(self, steps: Sequence[SupportsFloat], shoes: int, random: Generator) -> Sample:
        """A sample of shoes, in which each round has its count's bet and a result to suit it."""
        running, left, chances = drawn_courses(self._decks, self._cut, shoes, random)
        bands = self.bands(COUNTS[0], MOST_STEPS)
        counts, _, edges = np.transpose(bands)
        bets = np.array([float(step_at(steps, band.true_count)) for band in bands])
        places = np.searchsorted(counts[1:], np.arange(COUNTS[0], MOST_STEPS + 1), "right")
        ranked = np.array([AMOUNTS[evenly(self._results(b).chances, _RANKS)] for b in bands])
        # High cards win a round and lower the count. So of two results drawn, the better is
        # likelier where the count falls, by what a point of it is worth among one round's cards.
        apart = np.abs(ranked - random.permuted(ranked, axis=1)).mean()
        lean = np.float32(self._per_point * len(DECK) / CARDS_A_ROUND / apart)
        nets, means = np.zeros((len(left) - 1, shoes)), np.zeros(len(left) - 1)
        for n in range(len(nets)):
            count = running[n] * np.float32(len(DECK)) / np.maximum(left[n], 1)
            place = places.take(np.floor(count).astype(np.int64) - COUNTS[0], mode="clip")
            fall = count * left[n + 1] / len(DECK) - running[n + 1]
            better = random.random(shoes, np.float32) < 1 / 2 + lean * fall
            one, other = random.integers(_RANKS, size=(2, shoes), dtype=np.int16)
            rank = one + (other - one) * (better == (other > one))
            bet = bets.take(place) * (left[n] > 0)
            nets[n] = bet * ranked.take(place * _RANKS + rank)
            means[n] = chances @ (bet * edges.take(place))
        return Sample(nets, means, chances, float((left > 0).sum(axis=0) @ chances))

    def _results(self, band: Band) -> Results:
        mix = [np.interp(band.true_count, DETAILED, one) for one in np.eye(len(DETAILED))]
        return Results(AMOUNTS, np.array(mix) @ self._surveyed).averaging(band.edge)


def step_at(steps: Sequence[Step], true_count: int) -> Step:
    """`steps` are the bets at a true count of 0 or less, +1, +2 and so on. 0 sits out."""
    return steps[min(max(true_count, 0), len(steps) - 1)]


def trimmed(steps: Sequence[Step]) -> tuple[Step, ...]:
    """The same ramp, less the steps at its end that only repeat."""
    changes = (count for count in range(1, len(steps)) if steps[count] != steps[count - 1])
    return tuple(steps[: max(changes, default=0) + 1])
