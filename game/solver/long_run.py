"""What many rounds add up to, and why raising the bet after a loss changes nothing."""

from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple


class Stretch(NamedTuple):
    """So many rounds at one bet: the mean result, where most land, and the chance of a gain."""

    rounds: int
    mean: float
    low: float
    high: float
    ahead: float


def stretch(expectation: float, deviation: float, bet: int, rounds: int, likely: float) -> Stretch:
    """`likely` is the share of results between `low` and `high`.

    It goes by the normal curve, which the sum of a hundred rounds already follows closely.
    """
    result = NormalDist(bet * rounds * expectation, bet * sqrt(rounds) * deviation)
    low, high = (result.inv_cdf((1 + side * likely) / 2) for side in (-1, 1))
    return Stretch(rounds, result.mean, low, high, 1 - result.cdf(0))


@dataclass(frozen=True, slots=True)
class Martingale:
    """Twice the bet after every loss, on the toss of a fair coin, until the chips run short."""

    first: int
    chips: int

    @property
    def bets(self) -> list[int]:
        bets = [self.first]
        while sum(bets) + 2 * bets[-1] <= self.chips:
            bets.append(2 * bets[-1])
        return bets

    @property
    def ruin(self) -> int:
        return -sum(self.bets)

    @property
    def tries(self) -> int:
        """One try in so many loses every bet."""
        return 1 << len(self.bets)

    @property
    def successes(self) -> int:
        return self.tries - 1

    @property
    def won(self) -> int:
        return self.successes * self.first

    @property
    def total(self) -> int:
        return self.won + self.ruin
