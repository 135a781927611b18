"""What the coach says straight after a move."""

from typing import NamedTuple

from game.advice.figures import hundredths
from game.advice.prospects import by_the_chart
from game.advice.reasons import chart_and_count
from game.coach.count import Count
from game.coach.grading import Basis, Grade, grade
from game.display.vocabulary import Vocabulary
from game.engine.moves import Decision, Move
from game.solver import Solution

SLIGHT = 2  # Per cent of the bet, as costs are in hundredths.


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
    if count and graded.right and (said := _with_the_count(solution, move, graded, count, words)):
        return said
    if graded.basis is Basis.MISTAKE:
        margin = f"{hundredths(graded.cost(bet))} {words.unit}"
        text = f"{best.capitalize()} beats {words.doing(move)} by {margin} on average."
        slight = graded.cost(bet) < SLIGHT * bet
        return Verdict(False, "A small mistake" if slight else "A mistake", text, True)
    if graded.basis is Basis.CHART and not count:
        text = f"{played} followed the chart, though those very cards favour {best}."
        return Verdict(True, "Good move", text)
    return Verdict(True, "Best move", f"{played} was right.")


def _with_the_count(
    solution: Solution, move: Move, graded: Grade, count: Count, words: Vocabulary
) -> Verdict | None:
    """For a right move, where the chart, the index and the cards seen are not all agreed."""
    charted, counted = by_the_chart(solution, count.decision), count.best(solution)
    played = words.doing(move).capitalize()

    def but(other: Move) -> str:
        if move is charted:
            return chart_and_count(move, other, words)
        return f"{played} is right from a fresh shoe; by the count, {words.verb(other)}."

    if graded.basis is Basis.PASSED:
        return Verdict(True, "No mistake, but an index missed", but(graded.best), True)
    if move is counted:
        text = chart_and_count(charted, move, words)
        return None if move is charted else Verdict(True, "Well counted", text)
    headline = "Well counted" if graded.basis is Basis.COUNT else "Good move"
    if move is count.index_move(solution):
        exact = words.doing(counted)
        text = f"{played} follows the index, though the very cards seen favour {exact}."
        return Verdict(True, headline, text)
    return Verdict(True, headline, but(counted))
