"""The answers that a sitting keeps."""

from typing import NamedTuple

from game.coach.models import Sitting
from game.coach.position import Position
from game.engine.moves import Decision
from game.engine.rules import Rules


class Answer(NamedTuple):
    """Stored as a list: add only at the end. `move` is blank where the clock ran out.

    `hand` is a `Position`'s query, and `loss` what the move gave away, per bet.
    """

    cell: str
    hand: str
    move: str
    best: str
    right: bool
    loss: float

    def decision(self, rules: Rules) -> Decision:
        return Position.restored(self.hand).round(rules).decision


def answers_of(sitting: Sitting | None) -> list[Answer]:
    return [Answer(*stored) for stored in sitting.answers] if sitting else []
