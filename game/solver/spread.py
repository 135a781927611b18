"""How widely one round's result scatters with best play: the yardstick for luck."""

from game.engine.rules import Rules
from game.solver.results import round_results
from game.solver.solving import solve


def round_deviation(rules: Rules) -> float:
    """The standard deviation of one round's result per opening bet, from a fresh shoe.

    It costs somewhat more than `solve`, and is not cached.
    """
    return round_results(solve(rules)).deviation
