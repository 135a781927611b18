"""A walk of too many rounds to take one by one. By then it is all but a Brownian motion.

What still tells is how the last loss overshoots the bottom of a bankroll. So the barrier is put
where the true results land on average, which keeps small bankrolls right.
"""

from collections.abc import Sequence
from functools import cached_property
from math import ceil, erfc, exp, inf, log, pi, sqrt

import numpy as np

from game.solver.shoe import Floats
from game.solver.walk import Lattice

# From so many deviations above the bottom, the overshoot no longer depends on the start.
_SETTLED = 16


class LongWalk:
    """It answers as `Walk` does."""

    def __init__(self, lattice: Lattice, rounds: int) -> None:
        self._lattice, self._rounds = lattice, rounds

    def ruin(self, room: int) -> float:
        depth = self._depth(room)
        return 1 - self._above(-depth, depth, self._rounds)

    def outlook(
        self, room: int, times: Sequence[int], shares: Sequence[float]
    ) -> tuple[float, list[list[float]]]:
        depth = self._depth(room)
        fan = [[self._below(share, depth, rounds) for share in shares] for rounds in times]
        return self._above(1 / 2, depth, self._rounds), fan

    def _above(self, level: float, depth: float, rounds: int) -> float:
        """The chance of lasting so many rounds and ending above a level, by reflection."""
        mean, deviation = self._lattice.mean, self._lattice.deviation
        drift, swing = mean * rounds, deviation * sqrt(rounds)
        mirrored = _log_tail((level + 2 * depth - drift) / swing) - 2 * mean * depth / deviation**2
        return max(exp(_log_tail((level - drift) / swing)) - exp(min(mirrored, 0)), 0)

    def _below(self, share: float, depth: float, rounds: int) -> float:
        if not rounds:
            return 0.0
        if self._above(-depth, depth, rounds) <= 1 - share:
            return -inf
        low = max(-depth, -self._lattice.reach(rounds, -1))
        high = float(self._lattice.reach(rounds, 1))
        for _ in range(16):
            middle = (low + high) / 2
            too_low = self._above(middle, depth, rounds) > 1 - share
            low, high = (middle, high) if too_low else (low, middle)
        return (low + high) / 2

    def _depth(self, room: int) -> float:
        return room + float(self._landings[min(room, len(self._landings) - 1)])

    @cached_property
    def _landings(self) -> Floats:
        """By room: how far below the last place in play a fair game lands, on average."""
        fair = self._lattice.moves.averaging(0)
        size = ceil(_SETTLED * self._lattice.deviation)
        moves, chances = fair.amounts[fair.chances > 0], fair.chances[fair.chances > 0]
        starts = np.arange(size)[:, None]
        ends = np.minimum(starts + moves.astype(np.int64), size - 1)
        places = (starts * size + np.maximum(ends, 0)).ravel()
        onwards = np.bincount(places, (chances * (ends >= 0)).ravel(), size**2).reshape(size, size)
        at_once = np.maximum(-ends, 0) @ chances
        return np.linalg.solve(np.eye(size) - onwards, at_once).astype(np.float64)


def _log_tail(deviations: float) -> float:
    """The logarithm of a normal curve's share beyond this point, however far out it is."""
    if deviations > 30:
        return -(deviations**2) / 2 - log(deviations * sqrt(2 * pi))
    return log(erfc(deviations / sqrt(2)) / 2)
