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
from game.solver.index_solving import solve_indices
from game.solver.ramp import CountedShoe
from game.solver.trip import Trip

RULES = ("rules=standard", "rules=double-deck", "decks=1&shuffle=half", "decks=1&shuffle=quarter")
RAMP = (1, 2, 4, 6, 8)
ROUNDS, BANKROLL = 1_000, 100


class Figures(NamedTuple):
    average_bet: float
    per_round: float
    deviation: float
    ruin: float


def simulated(player: Player, counters: int, rounds: int = ROUNDS, seed: int = 1) -> Figures:
    """A trip's last shoe is played out, and counts towards all but its ruin."""
    rng, sums = np.random.default_rng(seed), np.zeros(4)
    played, held, lowest = np.zeros((3, counters))
    while played.min() < rounds:
        for live, counts, results in Shoes(player, counters, rng).rounds():
            bets = np.array(RAMP)[np.clip(counts, 0, len(RAMP) - 1)]
            nets = bets * results
            sums += len(live), bets.sum(), nets.sum(), nets @ nets
            held[live] += nets * (played[live] < rounds)
            played[live] += 1
            np.minimum(lowest, held, out=lowest)
    bet, mean, square = sums[1:] / sums[0]
    return Figures(bet, mean, sqrt(square - mean**2), float(np.mean(BANKROLL + lowest < 1)))


def computed(player: Player, rounds: int = ROUNDS) -> Figures:
    ramp = CountedShoe(player.rules, player.indices).ramp(RAMP)
    ruin = Trip(ramp.results, rounds).ruin(BANKROLL)
    return Figures(ramp.average_bet, ramp.results.mean, ramp.results.deviation, ruin)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", nargs="*", default=RULES, help="as an address writes them")
    parser.add_argument("--counters", type=int, default=40_000, help="how many trips to play")
    asked = parser.parse_args()
    print(f"Ramp {RAMP}; ruin is of {BANKROLL} bets in {ROUNDS:,} rounds.")
    for rules in map(from_query, asked.rules):
        player = Player(solve(rules), solve_indices(rules))
        dealt = simulated(player, asked.counters)
        error = dealt.deviation / sqrt(asked.counters * ROUNDS)
        print(f"{rules.address}: computed, simulated (per_round ± {error:.4f})")
        for name, ours, theirs in zip(Figures._fields, computed(player), dealt, strict=True):
            print(f"  {name:12}{ours:9.4f}{theirs:9.4f}", flush=True)


if __name__ == "__main__":
    main()
