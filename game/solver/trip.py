"""What so many rounds do to a flat bettor's bankroll, in bets. Play ends below one."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property
from math import ceil, erfc, exp, floor, inf, log, pi, sqrt
from typing import NamedTuple, SupportsFloat

import numpy as np

from game.solver.results import Results
from game.solver.shoe import Floats
from game.solver.walk import Lattice, Walk

MOST_ROUNDS = 100_000

# The fan's edges: the shares of trips that lie below each.
SHARES = (0.05, 0.25, 0.5, 0.75, 0.95)
_MOMENTS = 36

# From so many deviations above the bottom, the overshoot no longer depends on the start.
_SETTLED = 16


class Outlook(NamedTuple):
    """`fan` has, for some numbers of rounds played, the result at each of `SHARES`."""

    ahead: float
    fan: dict[int, tuple[float, ...]]


class LongWalk:
    """A `Walk` of too many rounds to take one by one. By then it is all but a Brownian motion.

    What still tells is how the last loss overshoots the bottom of a bankroll. So the barrier is put
    where the true results land on average, which keeps small bankrolls right.
    """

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


def moments(rounds: int) -> list[int]:
    """When the fan is drawn: closer together at the start, where it opens fastest."""
    return sorted({round(rounds * (n / _MOMENTS) ** 2) for n in range(_MOMENTS + 1)})


class Trip:
    """`expected` and `deviation` are of all the rounds, as if the bankroll always lasted."""

    def __init__(self, results: Results, rounds: int) -> None:
        self.rounds = rounds
        self.expected = rounds * results.mean
        self.deviation = sqrt(rounds) * results.deviation
        self._lattice = lattice = Lattice(results)
        self._walk = (Walk if lattice.can_walk(rounds) else LongWalk)(lattice, rounds)

    def ruin(self, bankroll: SupportsFloat) -> float:
        room = self._room(bankroll)
        return 1.0 if room < 0 else self._walk.ruin(room)

    def needed(self, risk: float) -> int:
        """The fewest whole bets that hold ruin to this chance."""
        ample = int(self._lattice.reach(self.rounds, -1) * self._lattice.step) + 2
        return bisect_left(range(ample), True, key=lambda bets: self.ruin(bets) <= risk)

    def outlook(self, bankroll: SupportsFloat) -> Outlook:
        room, step = self._room(bankroll), self._lattice.step
        times = moments(self.rounds)
        if room < 0:
            return Outlook(0.0, dict.fromkeys(times, (0.0,) * len(SHARES)))
        ahead, fan = self._walk.outlook(room, times, SHARES)
        rows = (tuple(max(each * step, -float(bankroll)) for each in row) for row in fan)
        return Outlook(ahead, dict(zip(times, rows, strict=True)))

    def _room(self, bankroll: SupportsFloat) -> int:
        return floor(round((float(bankroll) - 1) / self._lattice.step, 9))


def _log_tail(deviations: float) -> float:
    """The logarithm of a normal curve's share beyond this point, however far out it is."""
    if deviations > 30:
        return -(deviations**2) / 2 - log(deviations * sqrt(2 * pi))
    return log(erfc(deviations / sqrt(2)) / 2)
