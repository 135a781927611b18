"""What the coach says straight after a move."""

from typing import NamedTuple

from game.advice.figures import hundredths
from game.advice.prospects import by_the_chart
from game.advice.reasons import chart_and_count
from game.coach.count import Count
from game.coach.grading import FAULTS, Basis, grade
from game.display.vocabulary import Vocabulary
from game.engine.moves import Decision, Move
from game.solver import Solution

SLIGHT = 2  # Per cent of the bet, as costs are in hundredths.

_HEADLINES = {
    Basis.BEST: "Best move",
    Basis.CHART: "Good move",
    Basis.COUNT: "Well counted",
    Basis.PASSED: "No mistake, but an index missed",
    Basis.MISTAKE: "A mistake",
}


class Verdict(NamedTuple):
    """One that `corrects` is worth saying even to a player who wants no praise."""

    right: bool
    headline: str
    text: str
    corrects: bool = False


def verdict(
    solution: Solution,
    decision: Decision,
    move: Move,
    *,
    bet: int,
    words: Vocabulary,
    count: Count | None = None,
) -> Verdict:
    graded = grade(solution, decision, move, count)
    played, best = words.doing(move).capitalize(), words.doing(graded.best)
    cost = graded.cost(bet)
    if graded.basis is Basis.MISTAKE:
        margin = f"{hundredths(cost)} {words.unit}"
        text = f"{best.capitalize()} beats {words.doing(move)} by {margin} on average."
    elif graded.basis is Basis.BEST:
        text = f"{played} was right."
    elif graded.basis is Basis.CHART and not (count and count.seen):
        text = f"{played} followed the chart, though those very cards favour {best}."
    elif move in (charted := by_the_chart(solution, decision), graded.best):
        text = chart_and_count(charted, graded.best, words)
    elif graded.basis is Basis.COUNT:
        text = f"{played} follows the index, though the very cards seen favour {best}."
    else:
        text = f"{played} is right from a fresh shoe; by the count, {words.verb(graded.best)}."
    corrects = graded.basis in FAULTS
    return Verdict(graded.right, headline(graded.basis, cost, bet), text, corrects)


def headline(basis: Basis, cost: int, bet: int) -> str:
    """A grade's name, at the table and in the review alike."""
    slight = basis is Basis.MISTAKE and cost < SLIGHT * bet
    return "A small mistake" if slight else _HEADLINES[basis]
