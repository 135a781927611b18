"""Three tables to choose from, and what each costs."""

from random import Random
from typing import NamedTuple

from game.advice.solution_cache import MOST_COURSES, kept_by_rules, results_for
from game.advice.trip_figures import BETS_BROUGHT, TripFigures, evening
from game.display.rulebook import Lettering, lettering
from game.display.vocabulary import CHIPS
from game.engine.rules import NAMED, STANDARD, Rules
from game.solver import Solution

# For someone who does not know which they will find.
USUAL_TABLE = "vegas"
LOW, MIDDLE, HIGH = 10, 15, 50
SPREAD = 50


class Sign(NamedTuple):
    rules: Rules
    minimum: int

    @property
    def maximum(self) -> int:
        return self.minimum * SPREAD

    @property
    def cash(self) -> int:
        return self.minimum * BETS_BROUGHT

    @property
    def lettering(self) -> Lettering:
        return lettering(self.rules, CHIPS)


def three_signs(own: Solution, random: Random) -> list[Sign]:
    """The lowest minimum has the smallest payout, as it so often does.

    One of them has the player's own rules, if those leave room for all that is to be rehearsed.
    """
    tables = {LOW: NAMED["six-five"], MIDDLE: NAMED[USUAL_TABLE]}
    rules = own.rules
    every_move = rules.insurance and rules.double != "none" and rules.hands > 1
    if every_move and not (rules.charlie or rules.is_relative) and is_a_casinos(own):
        tables[LOW if rules.payout < STANDARD.payout else MIDDLE] = rules
    tables[HIGH] = NAMED["double-deck"] if rules == STANDARD else STANDARD
    return random.sample([Sign(each, minimum) for minimum, each in tables.items()], len(tables))


def is_a_casinos(solution: Solution) -> bool:
    return solution.expectation < 0


@kept_by_rules(MOST_COURSES)
def evening_at(solution: Solution, bet: int) -> TripFigures:
    return TripFigures(evening(bet), results_for(solution)[solution.rules.blackjack])


def cheapest(signs: list[Sign], solutions: list[Solution]) -> int:
    """Which of them loses least, at its minimum."""
    return max(range(len(signs)), key=lambda n: signs[n].minimum * solutions[n].expectation)
