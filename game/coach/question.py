"""A decision on the felt, before and after its answer. Drills and "Try it again" share it."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.http import HttpRequest

from game.advice.why import Why, explain
from game.coach.verdict import Verdict, verdict
from game.coach.wording import facing
from game.engine import cards
from game.engine.errors import MoveError
from game.engine.games import Kind
from game.engine.moves import Move
from game.engine.notation import read_move
from game.engine.round import Round
from game.felt.buttons import Button, move_buttons
from game.felt.scene import Scene, scene
from game.solver import Solution


@dataclass(frozen=True, slots=True)
class Question:
    scene: Scene
    spoken: str
    buttons: tuple[Button, ...] = ()
    verdict: Verdict | None = None
    why: Why | None = None


def asked(state: Round, kind: Kind) -> Question:
    shown, held = scene(state, kind), ", ".join(map(cards.name, state.hand.cards))
    situation = facing(state.decision)
    message = "" if shown.message.startswith(situation) else f"{situation}. "
    return Question(shown, f"You have {held}. {message}{shown.message}", move_buttons(state, kind))


def answered(
    request: HttpRequest,
    solution: Solution,
    state: Round,
    move: Move,
    kind: Kind,
    seen: Sequence[cards.Card] | None = None,
) -> Question:
    decision = state.decision
    why = explain(solution, decision, bet=state.bet, kind=kind, seen=seen, request=request)
    said = verdict(solution, decision, move, bet=state.bet, kind=kind, seen=seen)
    return Question(scene(state, kind), f"{said.headline}. {said.text} {why.reason}", (), said, why)


def read_answer(typed: str, state: Round) -> Move:
    if not typed.strip():
        raise MoveError("No move was chosen.")
    move = read_move(typed)
    if reason := state.refusal(move):
        raise MoveError(reason)
    return move
