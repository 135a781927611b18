"""Evening after evening, drawn by each round's true chances: ?evenings=12&seed=5f1c."""

from secrets import token_hex
from typing import NamedTuple

import numpy as np

from game.advice import heavy_work
from game.advice.figures import signed
from game.advice.solution_cache import results_for
from game.display.graph import Graph, Series, graph
from game.solver import Solution
from game.solver.results import TENTHS
from guide import trials
from guide.figures.evening import BETS_BROUGHT, EVENING
from guide.stacked_decks import BET

MOST_EVENINGS = 1_000


class Evenings(NamedTuple):
    """`graph` and `last` are of the latest evening."""

    played: int
    seed: str = ""
    ahead: int = 0
    ran_out: int = 0
    average: float = 0
    last: str = "No evening is played yet."
    graph: Graph | None = None

    @property
    def steps(self) -> dict[int, int | None]:
        return trials.steps(self.played, MOST_EVENINGS)


def evenings(solution: Solution, played: int, seed: str = "") -> Evenings:
    if not played:
        return Evenings(0)
    seed, results = seed or token_hex(4), results_for(solution)[solution.rules.blackjack]
    random, tenths = np.random.default_rng(int(seed, 16)), np.rint(results.amounts * TENTHS)
    drawn = random.choice(tenths, (played, EVENING.rounds), p=results.chances)
    bets = BETS_BROUGHT + drawn.cumsum(axis=1) / TENTHS
    ran_out = (bets < 1).any(axis=1)
    lengths = np.where(ran_out, (bets < 1).argmax(axis=1) + 1, EVENING.rounds)
    held = BET * np.maximum(np.insert(bets, 0, BETS_BROUGHT, axis=1), 0)
    nets = held[np.arange(played), lengths] - BET * BETS_BROUGHT
    line = Series("You hold", list(enumerate(held[-1, : lengths[-1] + 1].tolist())))
    if ran_out[-1]:
        last = f"Evening {played:,} ran out in round {lengths[-1]}."
    else:
        last = f"Evening {played:,} ended at {signed(nets[-1], 0)}."
    shown = graph(f"Evening {played:,}", [line], x_label="Rounds")
    return Evenings(
        played, seed, int((nets > 0).sum()), int(ran_out.sum()), nets.mean(), last, shown
    )


def read_evenings(solution: Solution, played: str, seed: str) -> Evenings:
    count = trials.read_count(played, "evenings", MOST_EVENINGS)
    with heavy_work.queued(only_if=count > trials.STEPS[-1]):
        return evenings(solution, count, trials.read_seed(seed))
