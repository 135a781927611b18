"""A decision on the felt, before and after its answer. Drills and "Try it again" share it."""

from dataclasses import dataclass

from django.http import HttpRequest

from game.advice.reasons import facing
from game.advice.why import Why, explain
from game.coach.count import Count
from game.coach.points import to_remember
from game.coach.verdict import Verdict, verdict
from game.display.buttons import Button, move_buttons
from game.display.scene import Scene, scene
from game.display.vocabulary import Vocabulary
from game.display.words import a_card
from game.engine import cards
from game.engine.errors import MoveError
from game.engine.moves import Move
from game.engine.notation import read_move
from game.engine.round import Round
from game.solver import Solution


@dataclass(frozen=True, slots=True)
class Question:
    scene: Scene
    spoken: str
    buttons: tuple[Button, ...] = ()
    verdict: Verdict | None = None
    why: Why | None = None
    remember: str = ""


def asked(state: Round, words: Vocabulary, *, totals: bool = True) -> Question:
    shown, held = scene(state, words, totals=totals), ", ".join(map(cards.name, state.hand.cards))
    situation = facing(state.decision) if totals else f"The dealer shows {a_card(state.up)}"
    message = "" if shown.message.startswith(situation) else f"{situation}. "
    return Question(shown, f"You have {held}. {message}{shown.message}", move_buttons(state, words))


def answered(
    request: HttpRequest,
    solution: Solution,
    state: Round,
    move: Move,
    words: Vocabulary,
    count: Count | None = None,
) -> Question:
    decision, bet, seen = state.decision, state.bet, count.seen if count else None
    why = explain(solution, decision, bet=bet, words=words, seen=seen, request=request, played=move)
    said = verdict(solution, decision, move, bet=bet, words=words, count=count)
    remember = "" if said.right or count else to_remember(solution, decision, why.best)
    spoken = " ".join(filter(None, (f"{said.headline}.", said.text, remember, why.reason)))
    return Question(scene(state, words), spoken, (), said, why, remember)


def read_answer(typed: str, state: Round) -> Move:
    if not typed.strip():
        raise MoveError("No move was chosen.")
    move = read_move(typed)
    if reason := state.refusal(move):
        raise MoveError(reason)
    return move
