"""One decision, graded. The review, the drills and the table's verdict all come here."""

from collections.abc import Callable, Mapping
from enum import StrEnum
from typing import NamedTuple

from game.engine.errors import CardError
from game.engine.moves import Decision, Move
from game.solver import Solution, best_move
from game.solver.ranking import NOISE

Values = Mapping[Move, float]


class Basis(StrEnum):
    """What makes a move right, if anything does."""

    BEST = "best"
    CHART = "chart"
    COUNT = "count"
    MISTAKE = "mistake"


class Grade(NamedTuple):
    """`loss` is what the move gives away on average, per opening bet."""

    basis: Basis
    best: Move
    loss: float = 0.0

    @property
    def right(self) -> bool:
        return self.basis is not Basis.MISTAKE

    def cost(self, bet: int) -> int:
        """The loss in hundredths of a point or chip. No mistake is free."""
        return 0 if self.right else max(1, round(self.loss * bet * 100))


def grade(
    solution: Solution, decision: Decision, move: Move, counted: Callable[[], Values] | None = None
) -> Grade:
    """`counted` values the moves for the cards seen. That is slow, so it is asked last."""
    values = solution.values(decision)
    best = best_move(values)
    if _is_best(move, values):
        return Grade(Basis.BEST, move)
    if move is solution.chart_move(decision):
        return Grade(Basis.CHART, best)
    if counted and _is_best_for_the_count(move, counted):
        return Grade(Basis.COUNT, best)
    return Grade(Basis.MISTAKE, best, values[best] - values[move])


def _is_best(move: Move, values: Values) -> bool:
    return values[move] >= max(values.values()) - NOISE


def _is_best_for_the_count(move: Move, counted: Callable[[], Values]) -> bool:
    try:
        return _is_best(move, counted())
    except CardError:
        # The shoe may run dry inside this round, and then the cards seen say nothing exact.
        return False
