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


# What the coach speaks up about, and what the shoe test may mark down.
FAULTS = (Basis.MISTAKE, Basis.PASSED)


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
    """With a `count`, the best move is that for the cards seen."""
    fresh = solution.values(decision)
    values = count.values(solution) if count else fresh
    best = move if _is_best(move, values) else best_move(values)
    if _is_best(move, fresh) or move is solution.chart_move(decision):
        if count and (called_for := count.clear_index(solution, move)):
            return Grade(Basis.PASSED, called_for)
        return Grade(Basis.BEST if move is best else Basis.CHART, best)
    if count and (move is best or move is count.index_move(solution)):
        return Grade(Basis.COUNT, best)
    return Grade(Basis.MISTAKE, best, values[best] - values[move])


def _is_best(move: Move, values: Values) -> bool:
    return values[move] >= max(values.values()) - NOISE
