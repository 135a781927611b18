"""The chances of a round's results, kept in each worker for the rule sets lately asked about."""

from game.advice.derived import kept_by_rules
from game.solver import Solution
from game.solver.results import Results, results_by_payout


@kept_by_rules(128)
def results_for(solution: Solution) -> dict[str, Results]:
    """By what a blackjack pays."""
    return results_by_payout(solution)
