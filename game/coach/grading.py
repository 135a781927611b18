"""One decision, graded. The review, the drills and the table's verdict all come here."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from game.coach.count import Count
from game.engine.moves import Decision, Move
from game.solver import Solution, best_move
from game.solver.ranking import NOISE

Values = Mapping[Move, float]


class Basis(StrEnum):
    """What makes a move right, if anything does. `PASSED` kept to the chart past a clear index."""

    BEST = "best"
    CHART = "chart"
    COUNT = "count"
    PASSED = "passed"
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


def grade(solution: Solution, decision: Decision, move: Move, count: Count | None = None) -> Grade:
    """With a `count`, a mistake is measured by the cards seen. That is slow, so it is done last."""
    values = solution.values(decision)
    best = best_move(values)
    if _is_best(move, values) or move is solution.chart_move(decision):
        if count and (called_for := count.clear_index(solution, move)):
            return Grade(Basis.PASSED, called_for)
        return Grade(Basis.BEST, move) if _is_best(move, values) else Grade(Basis.CHART, best)
    if count:
        if move is count.index_move(solution):
            return Grade(Basis.COUNT, move)
        values = count.values(solution)
        best = best_move(values)
        if _is_best(move, values):
            return Grade(Basis.COUNT, move)
    return Grade(Basis.MISTAKE, best, values[best] - values[move])


def _is_best(move: Move, values: Values) -> bool:
    return values[move] >= max(values.values()) - NOISE
