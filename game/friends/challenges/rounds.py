"""A challenge's round as one player played it, and what the coach says of its states."""

from collections import defaultdict
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from game.advice.solution_cache import solution_at_hand, solution_for
from game.advice.why import Why, explain
from game.coach.drill_hand import BET, PLENTY
from game.coach.grading import grade
from game.coach.verdict import Position, Verdict, moves_made
from game.display.vocabulary import POINTS
from game.engine.amounts import Amount, from_halves
from game.engine.cards import Card
from game.engine.errors import CardError
from game.engine.moves import Move, decision_for
from game.engine.replay import replay, steps
from game.engine.round import Round
from game.engine.rules import NAMED, Rules
from game.friends.challenges.models import Attempt, Challenge, Deal
from game.solver import Solution

Made = list[tuple[Position, Move]]

Shoes = dict[int, str]  # One challenge's, by round.


class Played(NamedTuple):
    """Stored as a list. `cost` is in hundredths, and `halves` is the result once there is one."""

    moves: str = ""
    cost: int = 0
    halves: int | None = None

    @property
    def move_list(self) -> tuple[Move, ...]:
        return tuple(map(Move, self.moves.split()))

    @property
    def finished(self) -> bool:
        return self.halves is not None

    @property
    def right(self) -> bool:
        return self.finished and not self.cost

    @property
    def judged(self) -> bool | None:
        """None for a round that was cut short with no mistake in it."""
        return self.right if self.finished or self.cost else None

    @property
    def net(self) -> Amount:
        return from_halves(self.halves or 0)


def played_by(attempt: Attempt | None) -> dict[int, Played]:
    stored = attempt.rounds if attempt else {}
    return {int(number): Played(*stored[number]) for number in sorted(stored, key=int)}


def states(
    challenge: Challenge, number: int, moves: tuple[Move, ...] = (), shoes: Shoes | None = None
) -> tuple[Round, ...]:
    """The round as dealt and after each move. Raises `MoveError` for one that is not allowed."""
    shoe = (shoes or _shoes(challenge.pk, challenge.made_at))[number]
    return _states(challenge.rule_set, tuple(shoe.split()), moves)


def verdict(states: tuple[Round, ...]) -> Verdict:
    """It speaks of the first mistake, or else of the first move past insurance."""
    made, wrong, plays = _sorted_out(states)
    if not made:
        return Verdict(True, "Nothing to decide", "A round with no mistake in it counts as right.")
    position, move = (wrong or plays or made)[0]
    return position.judge(move, POINTS, position.why(POINTS, move)).of(position.name)


def under_own_rules(states: tuple[Round, ...], own: Rules) -> str:
    """Said of a first mistake that is just what the player's own rules have taught them."""
    if own == (rules := states[0].rules):
        return ""
    (position, move), *_ = _sorted_out(states)[1]
    asked = position.decision
    solution = solution_for(own) if own in NAMED.values() else solution_at_hand(own)
    if not solution or asked.from_split or asked.is_insurance:
        return ""
    with suppress(CardError):
        at_home = decision_for(own, asked.cards, asked.up)
        if move in at_home.moves and grade(solution, at_home, move).right:
            return f"Your move is right under your own rules, but these are {rules.name} rules."
    return ""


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


def shoes_dealt_to(player_id: int | None) -> dict[int, Shoes]:
    """Those of all a player's challenges, by its id, in one query."""
    joined = Attempt.objects.filter(player=player_id).values("challenge")
    shoes: dict[int, Shoes] = defaultdict(dict)
    for deal in Deal.objects.filter(challenge__in=joined):
        shoes[deal.challenge_id][deal.number] = deal.cards
    return shoes


@lru_cache(maxsize=512)
def _states(rules: Rules, shoe: tuple[Card, ...], moves: tuple[Move, ...]) -> tuple[Round, ...]:
    """The dealer draws last, and from the back, so gets the same cards whatever the player did."""
    end = replay(rules, BET, PLENTY, shoe, moves)
    front = len(end.cards) - len(end.dealer[2:])
    return tuple(steps(rules, BET, PLENTY, shoe[:front] + shoe[::-1], moves))


@lru_cache(maxsize=128)
def _shoes(challenge_id: int, made_at: datetime) -> Shoes:
    """A deal never changes. An id may come again after a restore, but not with that time."""
    return dict(Deal.objects.filter(challenge=challenge_id).values_list("number", "cards"))


def _sorted_out(states: tuple[Round, ...]) -> tuple[Made, Made, Made]:
    """All the moves, the mistakes, and the moves past insurance."""
    made = moves_made(states)
    wrong = [(position, move) for position, move in made if not position.grade(move).right]
    return made, wrong, [each for each in made if not each[0].decision.is_insurance]
