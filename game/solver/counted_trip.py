"""What so many rounds do to a counter's bankroll. It answers as `Trip` does.

A count lasts, so large bets come in runs, and only whole shoes are independent of each other. A
fixed sample of them is joined in pairs into stretches of 2, 4, 8 and more shoes, and a trip is a
few such stretches and the start of one more shoe.
"""

from collections.abc import Sequence
from functools import cached_property, reduce
from math import ceil, sqrt
from typing import NamedTuple, SupportsFloat

import numpy as np

from game.solver.ramp import CountedShoe
from game.solver.results import Results
from game.solver.shoe import Flags, Floats
from game.solver.trip import SHARES, Outlook, moments
from game.solver.true_counts import evenly

_SHOES, _MOST_DOUBLINGS = 2**16, 36
# A stretch that strays further than so many deviations is kept in several lighter copies.
_FAR = 4
# Sums that differ by less than this are equal, but for rounding.
_HAIR = 1e-6


class Stretches(NamedTuple):
    """Each one's result, the lowest that it sinks on the way, and how much it counts for."""

    ends: Floats
    lows: Floats
    weights: Floats

    def then(self, later: "Stretches") -> "Stretches":
        lows = np.minimum(self.lows, self.ends + later.lows)
        return Stretches(self.ends + later.ends, lows, self.weights * later.weights)

    def ruin(self, bankroll: SupportsFloat) -> float:
        return self.share(self.run_out(bankroll))

    def needed(self, risk: float) -> int:
        return ceil(1 - self.at_shares(self.lows, [risk])[0])

    def run_out(self, bankroll: SupportsFloat) -> Flags:
        return self.lows < 1 - float(bankroll) - _HAIR

    def share(self, chosen: Flags) -> float:
        return float(np.average(chosen, weights=self.weights))

    def at_shares(self, amounts: Floats, shares: Sequence[float]) -> list[float]:
        """The amounts that these shares fall below."""
        order = amounts.argsort()
        summed = self.weights[order].cumsum()
        places = np.searchsorted(summed, np.multiply(shares, summed[-1]), "right")
        return [float(amount) for amount in amounts[order[places]].round(6)]


class CountedTrip:
    """It begins at a shuffle, and a round that is sat out counts as one."""

    def __init__(self, shoe: CountedShoe, steps: Sequence[SupportsFloat], rounds: int) -> None:
        self.rounds, self._random = rounds, np.random.default_rng(0)
        self._sample = sample = shoe.sample(steps, _SHOES, self._random)
        results = shoe.ramp(steps).results
        self._per_shoe = sample.rounds * results.mean
        self._doubled = [self._redrawn(self._start(len(sample.nets)), self._per_shoe)]
        self._whole = self._after(rounds)
        shoes, more = self._in_shoes(rounds)
        self.expected = shoes * self._per_shoe + float(sample.means[:more].sum())
        last = Results(sample.nets[:more].sum(axis=0), sample.chances)
        self.deviation = sqrt(shoes * sample.rounds * results.deviation**2 + last.deviation**2)

    def ruin(self, bankroll: SupportsFloat) -> float:
        return self._whole.ruin(bankroll)

    def lifetime_ruin(self, bankroll: SupportsFloat) -> float:
        """The same for a player who never stops. Without an edge it is certain."""
        return (
            max(self._lifetime.ruin(bankroll), self.ruin(bankroll)) if self._per_shoe > 0 else 1.0
        )

    def needed(self, risk: float) -> int:
        return self._whole.needed(risk)

    def lifetime_needed(self, risk: float) -> int | None:
        """The same for a player who never stops. Without an edge no bankroll is enough."""
        return max(self._lifetime.needed(risk), self.needed(risk)) if self._per_shoe > 0 else None

    def level(self, bankroll: SupportsFloat) -> float:
        """The chance of ending just where the trip began, as one that is all sat out does."""
        whole = self._whole
        return whole.share((np.abs(whole.ends) <= _HAIR) & ~whole.run_out(bankroll))

    def outlook(self, bankroll: SupportsFloat) -> Outlook:
        times, whole = moments(self.rounds), self._whole
        if float(bankroll) < 1:
            return Outlook(0.0, dict.fromkeys(times, (0.0,) * len(SHARES)))
        fan = {}
        for rounds in times:
            so_far = self._after(rounds)
            ends = np.where(so_far.run_out(bankroll), -float(bankroll), so_far.ends)
            fan[rounds] = tuple(so_far.at_shares(ends, SHARES))
        return Outlook(whole.share((whole.ends > _HAIR) & ~whole.run_out(bankroll)), fan)

    @cached_property
    def _lifetime(self) -> Stretches:
        """So long that hardly any ends behind, after which none sinks lower."""
        for stretches in map(self._shoes, range(_MOST_DOUBLINGS)):
            if stretches.share(stretches.ends <= 0) < 1e-3:
                break
        return stretches

    def _in_shoes(self, rounds: int) -> tuple[int, int]:
        shoes, more = divmod(rounds, self._sample.rounds)
        return int(shoes), round(more)

    def _after(self, rounds: int) -> Stretches:
        shoes, more = self._in_shoes(rounds)
        parts = [self._shoes(power) for power in range(shoes.bit_length()) if shoes >> power & 1]
        return reduce(Stretches.then, [*parts, self._start(more)])

    def _start(self, rounds: int) -> Stretches:
        ends, lows = np.zeros((2, _SHOES))
        for nets in self._sample.nets[:rounds]:
            ends += nets
            np.minimum(lows, ends, out=lows)
        return Stretches(ends, lows, self._sample.chances)

    def _shoes(self, power: int) -> Stretches:
        """Of 2 to this power."""
        while len(self._doubled) <= power:
            half = self._doubled[-1]
            both = half.then(Stretches(*(column[::-1] for column in half)))
            self._doubled.append(self._redrawn(both, 2 ** len(self._doubled) * self._per_shoe))
        return self._doubled[power]

    def _redrawn(self, stretches: Stretches, mean: float) -> Stretches:
        """In a new order, and held to the exact mean: any error in that would double and double."""
        order = stretches.ends.argsort(kind="stable")
        ends = Results(stretches.ends[order], stretches.weights[order] / stretches.weights.sum())
        if not ends.deviation:
            return stretches
        lows = stretches.lows[order]
        strays = np.maximum(np.abs(ends.amounts - mean), lows @ ends.chances - lows)
        copies = np.maximum((strays / (_FAR * ends.deviation)) ** 2, 1)
        drawn = self._random.permutation(evenly(ends.averaging(mean).chances * copies, _SHOES))
        return Stretches(ends.amounts[drawn], lows[drawn], 1 / copies[drawn])
