"""What many rounds add up to, and why raising the bet after a loss changes nothing."""

from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist

from game.engine.games import CHIPS, START, Kind
from guide.stacking import BET

ROUNDS = (100, 1_000, 10_000, 100_000)
LIKELY = 0.9


@dataclass(frozen=True, slots=True)
class Stretch:
    """So many rounds at one bet: the mean result, where most land, and the chance of a gain."""

    rounds: int
    mean: int
    low: int
    high: int
    ahead: float


def stretches(expectation: float, deviation: float) -> list[Stretch]:
    """By the normal curve, which the sum of a hundred rounds already follows closely."""
    found = []
    for rounds in ROUNDS:
        result = NormalDist(BET * rounds * expectation, BET * sqrt(rounds) * deviation)
        low, high = (int(round(result.inv_cdf((1 + side * LIKELY) / 2), -1)) for side in (-1, 1))
        found.append(Stretch(rounds, round(result.mean), low, high, 1 - result.cdf(0)))
    return found


@dataclass(frozen=True, slots=True)
class Martingale:
    """Twice the bet after every loss, on the toss of a fair coin, until the chips run short."""

    first: int = CHIPS[0]
    chips: int = START[Kind.CHIPS]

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
