"""Every value at every true count, roughly: a few tilted shoes are solved, and curves join them."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from game.engine.cards import DECK, hi_lo
from game.engine.moves import Move
from game.solver.deals import Deal, deals
from game.solver.expectation import expectation
from game.solver.shoe import Floats, Shoe, kind
from game.solver.solution import Solution
from game.solver.solving import analyse, tabulate
from game.solver.table import Table
from game.solver.typical_shoe import tilted_shoe

# More of them are high, where the bets are.
COUNTS = (-6, 0, 5, 10)
# Those at which the chance of each result of a round is worked out too.
DETAILED = (0, 5)
GRID = np.linspace(-8, 8, 161)


@dataclass(frozen=True, slots=True)
class Sounding:
    """One tilted shoe, solved. `deals` holds its two-card hands by their rows."""

    shoe: Shoe
    table: Table
    deals: dict[int, Deal]
    expectation: float


class Survey:
    def __init__(self, solution: Solution) -> None:
        self.rules = solution.rules
        self.soundings = [_sounding(solution, count) for count in COUNTS]
        self.fresh = self.soundings[COUNTS.index(0)]

    def values(self, deal: Deal, up: str, moves: list[Move]) -> Floats:
        """By move and true count in `GRID`, the hand and the up card having been counted."""
        solved = [each.deals[deal.row].values for each in self.soundings]
        known: Floats = np.array([[values[move][kind(up)] for values in solved] for move in moves])
        return known @ _after_the_deal(self.rules.decks, hi_lo((*deal.cards, up)))


@cache
def _after_the_deal(decks: int, running_count: int) -> Floats:
    before = (GRID * (decks - 3 / len(DECK)) - running_count) / decks
    return joined(np.eye(len(COUNTS)), before)


def joined(known: Floats, counts: Floats) -> Floats:
    """A curve through figures at `COUNTS`, in the last axis. Beyond them it runs straight on."""
    inside = np.clip(counts, COUNTS[0], COUNTS[-1])
    powers = np.vander(inside, len(COUNTS), increasing=True)
    slopes = powers[:, :-1] * np.arange(1, len(COUNTS))
    powers[:, 1:] += (counts - inside)[:, None] * slopes
    curve: Floats = known @ _TO_POWERS @ powers.T
    return curve


_TO_POWERS = np.linalg.inv(np.vander(COUNTS, increasing=True)).T


def _sounding(solution: Solution, count: int) -> Sounding:
    rules, shoe = solution.rules, tilted_shoe(solution.rules, count)
    table = tabulate(*analyse(rules, shoe)) if count else solution.table
    dealt = {deal.row: deal for deal in deals(rules, shoe, table, 2)}
    return Sounding(shoe, table, dealt, expectation(rules, shoe, table))
