"""What the coach says once a challenge's round is over. Each takes the round's states."""

from game.advice.why import Why, explain
from game.coach.verdict import Position, Verdict, moves_made
from game.display.vocabulary import POINTS
from game.engine.moves import Move, decision_for
from game.engine.round import Round
from game.solver import Solution

Made = list[tuple[Position, Move]]


def verdict(states: tuple[Round, ...]) -> Verdict:
    """It speaks of the first mistake, or else of the first move past insurance."""
    made, wrong, plays = _sorted_out(states)
    if not made:
        return Verdict(True, "Nothing to decide", "A round with no mistake in it counts as right.")
    position, move = (wrong or plays or made)[0]
    return position.judge(move, POINTS, position.why(POINTS, move)).of(position.name)


def other_mistake(states: tuple[Round, ...]) -> str:
    """A round is named for its first two cards. This explains a cross that is not for them."""
    _, wrong, plays = _sorted_out(states)
    if not (wrong and plays) or plays[0] in wrong:
        return ""
    (first, opening), (position, move) = plays[0], wrong[0]
    mistake = position.judge(move, POINTS).of(position.name)
    return f"{first.judge(opening, POINTS).text} {mistake.text}"


def best_play(solution: Solution, dealt: Round, own: tuple[Move, ...]) -> Why | None:
    """Of the two cards as dealt, against one's `own` move. None after a blackjack."""
    if dealt.finished:
        return None
    decision = decision_for(dealt.rules, dealt.hand.cards, dealt.up)
    played = next((move for move in own if move in decision.moves), None)
    return explain(solution, decision, bet=dealt.bet, words=POINTS, played=played)


def _sorted_out(states: tuple[Round, ...]) -> tuple[Made, Made, Made]:
    """All the moves, the mistakes, and the moves past insurance."""
    made = moves_made(states)
    wrong = [(position, move) for position, move in made if not position.grade(move).right]
    return made, wrong, [each for each in made if not each[0].decision.is_insurance]
