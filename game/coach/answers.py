"""The answers that a sitting keeps."""

from typing import NamedTuple

from game.advice.naming import facing
from game.coach.drill_hand import DrillHand
from game.coach.models import Sitting
from game.coach.verdict import Position, Verdict
from game.display.vocabulary import POINTS
from game.engine.moves import Decision, Move
from game.engine.rules import Rules


class Answer(NamedTuple):
    """Stored as a list: add only at the end. `move` is blank where the clock ran out.

    `hand` is a `DrillHand`'s query, and `loss` what the move gave away, per bet.
    """

    cell: str
    hand: str
    move: str
    best: str
    right: bool
    loss: float

    def decision(self, rules: Rules) -> Decision:
        return DrillHand.restored(self.hand).round(rules).decision

    def verdict(self, rules: Rules) -> Verdict:
        position = Position(DrillHand.restored(self.hand).round(rules))
        late = Verdict(False, "The clock ran out", f"{POINTS.doing(Move(self.best))} was best.")
        said = position.judge(Move(self.move), POINTS) if self.move else late
        return said.of(facing(position.decision, len(position.decision.cards)))


def answers_of(sitting: Sitting | None) -> list[Answer]:
    return [Answer(*stored) for stored in sitting.answers] if sitting else []
