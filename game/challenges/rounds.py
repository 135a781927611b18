"""A challenge's round as one player played it."""

from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from game.challenges.models import Attempt, Challenge, Deal
from game.coach.drill_hand import BET, PLENTY
from game.engine.amounts import Amount, from_halves
from game.engine.cards import Card
from game.engine.moves import Move
from game.engine.round import Round, replay, steps
from game.engine.rules import Rules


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


def states(challenge: Challenge, number: int, moves: tuple[Move, ...] = ()) -> tuple[Round, ...]:
    """The round as dealt and after each move. Raises `MoveError` for one that is not allowed."""
    shoe = _shoes(challenge.pk, challenge.made_at)[number]
    return _states(challenge.rule_set, tuple(shoe.split()), moves)


@lru_cache(maxsize=512)
def _states(rules: Rules, shoe: tuple[Card, ...], moves: tuple[Move, ...]) -> tuple[Round, ...]:
    """The dealer draws last, and from the back, so gets the same cards whatever the player did."""
    end = replay(rules, BET, PLENTY, shoe, moves)
    front = len(end.cards) - len(end.dealer[2:])
    return tuple(steps(rules, BET, PLENTY, shoe[:front] + shoe[::-1], moves))


@lru_cache(maxsize=128)
def _shoes(challenge_id: int, made_at: datetime) -> dict[int, str]:
    """A deal never changes. An id may come again after a restore, but not with that time."""
    return dict(Deal.objects.filter(challenge=challenge_id).values_list("number", "cards"))
