"""What the coach says straight after a move."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from game.coach.grading import Basis, Grade, grade
from game.coach.wording import figure
from game.engine.cards import Card
from game.engine.games import Kind
from game.engine.moves import Decision, Move
from game.felt.words import doing
from game.solver import Solution, move_values

SLIGHT = 2  # Per cent of the bet, as costs are in hundredths.


class Verdict(NamedTuple):
    right: bool
    headline: str
    text: str


def verdict(
    solution: Solution,
    decision: Decision,
    move: Move,
    *,
    bet: int,
    kind: Kind,
    seen: Sequence[Card] | None = None,
) -> Verdict:
    """`seen`, with counting on, is the other cards seen from this shoe: see `others_seen`."""
    counted = None if seen is None else partial(move_values, solution.rules, decision, seen)
    return in_words(grade(solution, decision, move, counted), move, bet, kind)


def in_words(graded: Grade, move: Move, bet: int, kind: Kind) -> Verdict:
    played, best = doing(move, kind).capitalize(), doing(graded.best, kind)
    match graded.basis:
        case Basis.BEST:
            return Verdict(True, "Best move", f"{played} was right.")
        case Basis.CHART:
            text = f"{played} followed the chart, though those very cards favour {best}."
            return Verdict(True, "Good move", text)
        case Basis.COUNT:
            return Verdict(True, "Well counted", f"{played} was best for the cards you had seen.")
        case Basis.MISTAKE:
            margin = f"{figure(graded.cost(bet))} {kind}"
            text = f"{best.capitalize()} beats {played.lower()} by {margin} on average."
            slight = graded.cost(bet) < SLIGHT * bet
            return Verdict(False, "A small mistake" if slight else "A mistake", text)
