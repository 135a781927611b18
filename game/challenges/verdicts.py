"""What the coach says once a challenge's round is over."""

from typing import NamedTuple

from game.advice.derived import kept_by_rules
from game.advice.reasons import facing
from game.advice.why import Why, explain
from game.coach.grading import grade
from game.coach.position import BET
from game.coach.verdict import verdict
from game.display.vocabulary import POINTS
from game.engine.moves import Decision, Move, decision_for
from game.engine.round import Round
from game.solver import Solution


class Judgement(NamedTuple):
    right: bool
    headline: str
    text: str
    why: Why | None = None

    def __str__(self) -> str:
        return f"{self.headline}. {self.text} {self.why.reason if self.why else ''}".strip()


def judgement(solution: Solution, states: tuple[Round, ...]) -> Judgement:
    """It speaks of the first mistake, or else of the first move past insurance."""
    made = [(state.decision, move) for state, move in zip(states, states[-1].moves, strict=False)]
    wrong = [each for each in made if not grade(solution, *each).right]
    plays = [each for each in made if not each[0].is_insurance]
    if not made:
        return Judgement(
            True, "Nothing to decide", "A round with no mistake in it counts as right."
        )
    return _judged(solution, *(wrong or plays or made)[0])


def best_play(solution: Solution, dealt: Round, own: tuple[Move, ...]) -> Why | None:
    """Of the two cards as dealt, against one's `own` move. None after a blackjack."""
    if dealt.finished:
        return None
    decision = decision_for(dealt.rules, dealt.hand.cards, dealt.up)
    return _why(solution, decision, next((move for move in own if move in decision.moves), None))


def _judged(solution: Solution, decision: Decision, move: Move) -> Judgement:
    said = verdict(solution, decision, move, bet=BET, words=POINTS)
    text = f"{facing(decision)}: {said.text[0].lower()}{said.text[1:]}"
    return Judgement(said.right, said.headline, text, _why(solution, decision, move))


@kept_by_rules(256)
def _why(solution: Solution, decision: Decision, played: Move | None) -> Why:
    return explain(solution, decision, bet=BET, words=POINTS, played=played)
