"""The planner's figures for one evening, and for that evening with one thing changed."""

from dataclasses import replace
from fractions import Fraction
from functools import cached_property

from game.advice.solution_cache import results_for
from game.advice.trip_figures import (
    BETS_BROUGHT,
    EVENING_HOURS,
    PACE,
    Plan,
    TripFigures,
    evening,
    other_payout,
)
from game.solver import Solution
from guide.stacked_decks import BET

EVENING = replace(evening(BET), bankroll=Fraction(BET * BETS_BROUGHT))
_BANKROLLS = (10, 20, BETS_BROUGHT, 40, 60)
_BIGGER_BET = 25


class Evening:
    plan = EVENING

    def __init__(self, solution: Solution) -> None:
        self._solution = solution

    @cached_property
    def usual(self) -> TripFigures:
        return self._with(EVENING)

    @property
    def staked(self) -> int:
        return BET * EVENING.rounds

    @property
    def bankrolls(self) -> list[TripFigures]:
        return [self._with(replace(EVENING, bankroll=bets * EVENING.bet)) for bets in _BANKROLLS]

    @property
    def bigger_bet(self) -> TripFigures:
        return self._with(replace(EVENING, bet=Fraction(_BIGGER_BET)))

    @property
    def alone(self) -> TripFigures:
        return self._with(replace(EVENING, rounds=EVENING_HOURS * PACE[1], players=1))

    @property
    def other_payout(self) -> str:
        return other_payout(self._solution.rules)

    @property
    def paid_otherwise(self) -> TripFigures:
        return TripFigures(EVENING, results_for(self._solution)[self.other_payout])

    def _with(self, plan: Plan) -> TripFigures:
        return TripFigures(plan, results_for(self._solution)[self._solution.rules.blackjack])
