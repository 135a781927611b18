"""How close the planner's ramps come to simulation: `python -m benchmarks.ramps`.

Many counters each play one trip, in shoes dealt to the cut. A million rounds take about a second.
"""

import argparse
from math import sqrt
from typing import NamedTuple

import numpy as np

from benchmarks.dealt_shoes import Player, Shoes
from game.engine.rules import from_query
from game.solver import solve
from game.solver.counted_trip import CountedTrip
from game.solver.index_solving import solve_indices
from game.solver.ramp import CountedShoe


class Case(NamedTuple):
    rules: str
    ramp: tuple[int, ...] = (1, 2, 4, 6, 8)
    bankroll: int = 100
    rounds: int = 1_000
    dealt: int | None = None


CASES = (
    Case("rules=standard"),
    Case("rules=double-deck"),
    Case("decks=1&shuffle=half"),
    Case("decks=1&shuffle=quarter"),
    Case("rules=standard", (0, 0, 0, 0, 0, 0, 100), 300, 500),
    Case("rules=double-deck", (1, 1, 1, 1, 1, 1, 50), 60, 30),
    Case("rules=standard", (0, 1, 2, 4, 8), 60, 500, dealt=90),
    Case("rules=double-deck", (0, 0, 2, 4), 10, 20, dealt=65),
    Case("decks=1&shuffle=half", dealt=90),
)


class Figures(NamedTuple):
    average_bet: float
    per_round: float
    deviation: float
    ruin: float
    ahead: float


def simulated(player: Player, case: Case, counters: int) -> Figures:
    """A trip's last shoe is played out, and counts towards the figures of one round alone."""
    rng, sums = np.random.default_rng(1), np.zeros(4)
    played, held, lowest = np.zeros((3, counters))
    while played.min() < case.rounds:
        for live, counts, results in Shoes(player, counters, rng, case.dealt).rounds():
            bets = np.take(case.ramp, counts, mode="clip")
            nets = bets * results
            sums += len(live), bets.sum(), nets.sum(), nets @ nets
            held[live] += nets * (played[live] < case.rounds)
            played[live] += 1
            np.minimum(lowest, held, out=lowest)
    bet, mean, square = sums[1:] / sums[0]
    out = case.bankroll + lowest < 1
    return Figures(bet, mean, sqrt(square - mean**2), out.mean(), np.mean((held > 0) & ~out))


def computed(player: Player, case: Case) -> Figures:
    shoe = CountedShoe(player.rules, player.indices, case.dealt)
    ramp, trip = shoe.ramp(case.ramp), CountedTrip(shoe, case.ramp, case.rounds)
    chances = trip.ruin(case.bankroll), trip.outlook(case.bankroll).ahead
    return Figures(ramp.average_bet, ramp.results.mean, ramp.results.deviation, *chances)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", nargs="*", help="as an address writes them")
    parser.add_argument("--counters", type=int, default=40_000, help="how many trips to play")
    asked = parser.parse_args()
    for case in [Case(rules) for rules in asked.rules] or CASES:
        rules = from_query(case.rules)
        player = Player(solve(rules), solve_indices(rules))
        dealt = simulated(player, case, asked.counters)
        error = dealt.deviation / sqrt(asked.counters * case.rounds)
        print(f"{case}: computed, simulated (per_round ± {error:.4f})")
        for name, ours, theirs in zip(Figures._fields, computed(player, case), dealt, strict=True):
            print(f"  {name:12}{ours:9.4f}{theirs:9.4f}", flush=True)


if __name__ == "__main__":
    main()
