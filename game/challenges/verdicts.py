"""What the coach says once a challenge's round is over."""

from typing import NamedTuple

from game.advice.reasons import facing
from game.advice.solution_cache import kept_by_rules
from game.advice.why import Why, explain
from game.coach.grading import grade
from game.coach.position import BET
from game.coach.verdict import verdict
from game.display.vocabulary import POINTS
from game.engine.moves import Decision, Move, decision_for
from game.engine.round import Round
from game.solver import Solution

_Made = list[tuple[Decision, Move]]


class Judgement(NamedTuple):
    right: bool
    headline: str
    text: str
    why: Why | None = None

    def __str__(self) -> str:
        return f"{self.headline}. {self.text} {self.why.reason if self.why else ''}".strip()


def judgement(solution: Solution, states: tuple[Round, ...]) -> Judgement:
    """It speaks of the first mistake, or else of the first move past insurance."""
    made, wrong, plays = _sorted_out(solution, states)
    if not made:
        return Judgement(
            True, "Nothing to decide", "A round with no mistake in it counts as right."
        )
    return _judged(solution, *(wrong or plays or made)[0])


def other_mistake(solution: Solution, states: tuple[Round, ...]) -> str:
    """A round is named for its first two cards. This explains a cross that is not for them."""
    _, wrong, plays = _sorted_out(solution, states)
    if not (wrong and plays) or plays[0] in wrong:
        return ""
    decision, move = wrong[0]
    praise = f"{POINTS.doing(plays[0][1]).capitalize()} was right."
    if decision.is_insurance:
        return f"{praise} The mistake was over insurance."
    spot = facing(decision)
    return f"{praise} The mistake was {POINTS.doing(move)} with {spot[0].lower()}{spot[1:]}."


def best_play(solution: Solution, dealt: Round, own: tuple[Move, ...]) -> Why | None:
    """Of the two cards as dealt, against one's `own` move. None after a blackjack."""
    if dealt.finished:
        return None
    decision = decision_for(dealt.rules, dealt.hand.cards, dealt.up)
    return _why(solution, decision, next((move for move in own if move in decision.moves), None))


def _sorted_out(solution: Solution, states: tuple[Round, ...]) -> tuple[_Made, _Made, _Made]:
    """All the moves, the mistakes, and the moves past insurance."""
    made = [(state.decision, move) for state, move in zip(states, states[-1].moves, strict=False)]
    wrong = [each for each in made if not grade(solution, *each).right]
    return made, wrong, [each for each in made if not each[0].is_insurance]


def _judged(solution: Solution, decision: Decision, move: Move) -> Judgement:
    said = verdict(solution, decision, move, bet=BET, words=POINTS)
    text = f"{facing(decision)}: {said.text[0].lower()}{said.text[1:]}"
    return Judgement(said.right, said.headline, text, _why(solution, decision, move))


@kept_by_rules(256)
def _why(solution: Solution, decision: Decision, played: Move | None) -> Why:
    return explain(solution, decision, bet=BET, words=POINTS, played=played)
