"""What so many rounds do to a flat bettor's bankroll, in bets. Play ends below one."""

from bisect import bisect_left
from math import floor, sqrt
from typing import NamedTuple, SupportsFloat

from game.solver.long_walk import LongWalk
from game.solver.results import Results
from game.solver.walk import Lattice, Walk

MOST_ROUNDS = 100_000

# The fan's edges: the shares of trips that lie below each.
SHARES = (0.05, 0.25, 0.5, 0.75, 0.95)
_MOMENTS = 36


class Outlook(NamedTuple):
    """`fan` has, for some numbers of rounds played, the result at each of `SHARES`."""

    ahead: float
    fan: dict[int, tuple[float, ...]]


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
