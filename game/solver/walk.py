"""A bankroll's walk, round by round, on a lattice that holds every result.

Amounts are counted in steps of the lattice. `room` is how many of them can be lost before play
ends.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from functools import cached_property
from math import ceil, sqrt

import numpy as np

from game.solver.results import TENTHS, Results
from game.solver.shoe import Floats

# A walk strays further than so many deviations less than once in a million trips.
_STRAYS = 5
# What a walk may cost, in places of the lattice times rounds, and what a round costs at the least.
_MOST_WORK, _LEAST_PLACES = 1_250_000, 700


class Lattice:
    """A round's results as whole steps."""

    def __init__(self, results: Results) -> None:
        likely = results.chances > 1e-11
        tenths = np.rint(results.amounts[likely] * TENTHS).astype(np.int64)
        common = int(np.gcd.reduce(tenths))
        self.step, self.longest = common / TENTHS, int(np.abs(tenths).max()) // common
        moves = np.arange(-self.longest, self.longest + 1, dtype=np.float64)
        chances = np.bincount(tenths // common + self.longest, results.chances[likely], len(moves))
        self.moves = Results(moves, chances / chances.sum())
        self.mean, self.deviation = results.mean / self.step, results.deviation / self.step

    def reach(self, rounds: int, direction: int) -> int:
        """How far down (−1) or up (+1) the walk can get."""
        drift = max(direction * self.mean * rounds, 0)
        return ceil(drift + _STRAYS * self.deviation * sqrt(rounds)) + self.longest

    def can_walk(self, rounds: int) -> bool:
        places = self.reach(rounds, -1) + self.reach(rounds, 1) + self.longest
        return rounds * (places + _LEAST_PLACES) <= _MOST_WORK


class Walk:
    def __init__(self, lattice: Lattice, rounds: int) -> None:
        self._lattice, self._rounds = lattice, rounds

    def ruin(self, room: int) -> float:
        return float(self._ruin[room]) if room < len(self._ruin) else 0.0

    def outlook(
        self, room: int, times: Sequence[int], shares: Sequence[float]
    ) -> tuple[float, list[list[float]]]:
        """The chance of ending ahead; and at each time, the results that these shares fall below.

        Where a share is out of play by then, its result is minus infinity.
        """
        room = min(room, self._lattice.reach(self._rounds, -1))
        start = np.zeros(room + 1 + self._lattice.reach(self._rounds, 1))
        start[room] = 1
        fan = [[0.0] * len(shares)]
        wanted = set(times)
        for played, places in enumerate(self._walked(start, 1), start=1):
            if played in wanted:
                out = 1 - places.sum()
                ends = np.searchsorted(out + np.maximum(places, 0).cumsum(), shares) - room
                fan.append(np.where(np.greater(shares, out), ends, -np.inf).tolist())
        return float(np.clip(places[room + 1 :].sum(), 0, 1)), fan

    @cached_property
    def _ruin(self) -> Floats:
        """By room. Walked backwards, one pass serves every bankroll."""
        chances = np.zeros(self._lattice.reach(self._rounds, -1))
        (chances,) = deque(self._walked(chances, -1), maxlen=1)
        return np.minimum.accumulate(np.clip(chances, 0, 1))

    def _walked(self, places: Floats, direction: int) -> Iterator[Floats]:
        """Forwards, what leaves the places is lost. Backwards, all below them counts as 1."""
        moves, longest, count = self._lattice.moves, self._lattice.longest, len(places)
        size = _smooth(count + 2 * longest)
        kernel = np.zeros(size)
        kernel[direction * moves.amounts.astype(np.int64)] = moves.chances
        spectrum, outside = np.fft.rfft(kernel), np.zeros(size - count)
        outside[-longest:] = direction < 0
        ring = np.concatenate([places, outside])
        for _ in range(self._rounds):
            ring = np.fft.irfft(np.fft.rfft(ring) * spectrum, size)
            ring[count:] = outside
            yield ring[:count]


def _smooth(size: int) -> int:
    """The next size that is quick to transform."""
    return min(odd << (ceil(size / odd) - 1).bit_length() for odd in (1, 3, 5, 9))
