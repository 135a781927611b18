"""A bad player at third base, and a second hand of one's own."""

from functools import cached_property
from math import sqrt
from typing import NamedTuple

from game.advice.solution_cache import kept_by_rules, results_for
from game.display.words import rank_name
from game.engine.moves import Move, decision_for
from game.solver import Solution, move_values
from game.solver.company import covariance, standing_after_a_draw
from guide.stacked_decks import BET

# The reader stands, and then third base, who should stand too, takes a card.
READERS, THIRD_BASE, UP = ("TS", "3H"), ("KD", "6C"), "6H"
ROUNDS = 100

_covariance = kept_by_rules(128)(covariance)


class Draw(NamedTuple):
    """`worth` is the reader's average result once third base has drawn this card."""

    card: str
    chance: float
    worth: float


class Way(NamedTuple):
    """So many `hands` of this `bet`, with the average result of some rounds, and its deviation."""

    hands: int
    bet: int
    average: float
    swing: float


class Company:
    rounds = ROUNDS

    def __init__(self, solution: Solution) -> None:
        self._solution = solution
        self._decision = decision_for(solution.rules, READERS, UP)

    @property
    def if_they_stand(self) -> float:
        return BET * move_values(self._solution.rules, self._decision, THIRD_BASE)[Move.STAND]

    @property
    def if_they_hit(self) -> float:
        return sum(draw.chance * draw.worth for draw in self.draws)

    @cached_property
    def draws(self) -> list[Draw]:
        """From the one that hurts most to the one that helps most."""
        after = standing_after_a_draw(self._solution.rules, self._decision, THIRD_BASE)
        draws = (
            Draw(rank_name(card), chance, BET * worth) for card, (chance, worth) in after.items()
        )
        return sorted(draws, key=lambda draw: draw.worth)

    @cached_property
    def ways(self) -> list[Way]:
        """One hand, two hands, and the same stake on one."""
        solution = self._solution
        variance = results_for(solution)[solution.rules.blackjack].deviation ** 2

        def way(hands: int, bet: int) -> Way:
            spread = hands * variance + hands * (hands - 1) * _covariance(solution)
            average = ROUNDS * hands * bet * solution.expectation
            return Way(hands, bet, average, bet * sqrt(ROUNDS * spread))

        return [way(1, BET), way(2, BET), way(1, 2 * BET)]

    @property
    def wider(self) -> float:
        one, two, _ = self.ways
        return two.swing / one.swing - 1

    @property
    def narrower(self) -> float:
        _, two, doubled = self.ways
        return 1 - two.swing / doubled.swing
