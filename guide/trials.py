"""The guide's trials, each all in its address: ?evenings=12&seed=5f1c, or ?deals=30&seed=5f1c."""

import re
from random import Random
from secrets import token_hex
from typing import NamedTuple

import numpy as np

from game.advice import heavy_work
from game.advice.solution_cache import results_for
from game.advice.trip_figures import BETS_BROUGHT
from game.display.graph import Graph, Series, graph
from game.display.motion import Face
from game.display.words import signed
from game.engine.cards import DECK, name
from game.engine.errors import GameError, quoted
from game.solver import Solution
from game.solver.results import TENTHS
from game.solver.side_bets import SIDE_BETS
from guide.figures.evening import EVENING
from guide.stacked_decks import BET

STEPS = (1, 10, 100)

MOST_EVENINGS = 1_000

MOST_DEALS = 2_000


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
        return steps(self.played, MOST_EVENINGS)


class Tally(NamedTuple):
    """`made` is what the last deal made. `average` is what so many deals come to on average."""

    name: str
    made: str
    wins: int
    net: int
    average: float


class Trial(NamedTuple):
    """`faces` is the last deal: the player's two cards, then the up card."""

    deals: int
    seed: str
    faces: list[Face]
    tallies: list[Tally]

    @property
    def steps(self) -> dict[int, int | None]:
        return steps(self.deals, MOST_DEALS)

    @property
    def spoken(self) -> str:
        cards = ", ".join(name(face.card) for face in self.faces if face.card)
        told = (f"{each.name}: {each.made}, {signed(each.net)} so far." for each in self.tallies)
        return " ".join([f"Deal {self.deals}: {cards}.", *told]) if cards else "Nothing is dealt."


def steps(done: int, most: int) -> dict[int, int | None]:
    """For each button, the count that it leads to, if that is not too many."""
    return {step: done + step if done + step <= most else None for step in STEPS}


def read_count(typed: str, what: str, most: int) -> int:
    if not (re.fullmatch("[0-9]{1,9}", typed) and int(typed) <= most):
        raise GameError(f"The number of {what} must be 0 to {most:,}, not {quoted(typed)}.")
    return int(typed)


def read_seed(seed: str) -> str:
    if not re.fullmatch("[0-9a-f]{0,16}", seed):
        raise GameError(f"The seed must be at most 16 hex digits, not {quoted(seed)}.")
    return seed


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
    count = read_count(played, "evenings", MOST_EVENINGS)
    with heavy_work.queued(only_if=count > STEPS[-1]):
        return evenings(solution, count, read_seed(seed))


def trial(decks: int, deals: int = 0, seed: str = "") -> Trial:
    """Each deal is from a fresh shoe. A trial with no `seed` gets its own at the first deal."""
    seed = (seed or token_hex(4)) if deals else ""
    shoe, random = DECK * decks, Random(seed)
    dealt = [random.sample(shoe, 3) for _ in range(deals)]
    tallies = []
    for side, bet in SIDE_BETS.items():
        results = [bet.result(cards) for cards in dealt]
        made = (bet.made(dealt[-1]) or "No win") if dealt else ""
        wins, average = sum(each > 0 for each in results), BET * deals * bet.expectation(decks)
        tallies.append(Tally(side.full_name, made, wins, BET * sum(results), float(average)))
    faces = [Face(card) for card in dealt[-1]] if dealt else [Face(None)] * 3
    return Trial(deals, seed, faces, tallies)


def read_trial(decks: int, deals: str, seed: str) -> Trial:
    return trial(decks, read_count(deals, "deals", MOST_DEALS), read_seed(seed))
