"""A decision on the felt, before and after its answer, and the answers that a sitting keeps."""

from dataclasses import dataclass
from typing import NamedTuple

from django.http import HttpRequest

from game.advice.naming import facing
from game.advice.solution_cache import solution_for
from game.coach.drill_hand import DrillHand
from game.coach.key_points import to_remember
from game.coach.models import Sitting
from game.coach.verdict import Position, Verdict
from game.display.buttons import Button, move_buttons
from game.display.scene import Scene, scene
from game.display.vocabulary import POINTS, Vocabulary
from game.display.words import a_card
from game.engine import cards
from game.engine.cards import Card
from game.engine.errors import MoveError
from game.engine.moves import Decision, Move
from game.engine.notation import read_move
from game.engine.replay import alone, purse_of_box
from game.engine.round import Round
from game.engine.rules import Rules


@dataclass(frozen=True, slots=True)
class Question:
    scene: Scene
    spoken: str
    buttons: tuple[Button, ...] = ()
    verdict: Verdict | None = None


def asked(state: Round, words: Vocabulary, *, totals: bool = True) -> Question:
    shown, held = _scene(state, words, totals), ", ".join(map(cards.name, state.hand.cards))
    situation = facing(state.decision) if totals else f"The dealer shows {a_card(state.up)}"
    message = "" if shown.message.startswith(situation) else f"{situation}. "
    return Question(shown, f"You have {held}. {message}{shown.message}", move_buttons(state, words))


def answered(request: HttpRequest, position: Position, move: Move, words: Vocabulary) -> Question:
    why = position.why(words, move, request)
    said = position.judge(move, words, why)
    if not (said.right or position.count):
        solution = solution_for(position.state.rules)
        said = said._replace(remember=to_remember(solution, position.decision, why.best))
    return Question(_scene(position.state, words, True), str(said), verdict=said)


def _scene(state: Round, words: Vocabulary, totals: bool) -> Scene:
    """A question is about one box, so any others are left out."""
    return scene(alone(state, state.bet, purse_of_box(state)), words, totals=totals)


def read_answer(typed: str, state: Round) -> Move:
    if not typed.strip():
        raise MoveError("No move was chosen.")
    move = read_move(typed)
    if reason := state.refusal(move):
        raise MoveError(reason)
    return move


class Correction(NamedTuple):
    """A mistake, beside its cards, for coach/_corrections.html."""

    cards: tuple[Card, ...]
    up: tuple[Card]
    verdict: Verdict

    @classmethod
    def of(cls, decision: Decision, said: Verdict) -> "Correction":
        return cls(decision.cards, (decision.up,), said)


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
        return said.of(position.full_name)

    def correction(self, rules: Rules) -> Correction:
        return Correction.of(self.decision(rules), self.verdict(rules))


def answers_of(sitting: Sitting | None) -> list[Answer]:
    return [Answer(*stored) for stored in sitting.answers] if sitting else []
