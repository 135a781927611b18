"""A decision on the felt, before and after its answer. Drills and "Try it again" share it."""

from dataclasses import dataclass

from django.http import HttpRequest

from game.advice.naming import facing
from game.advice.solution_cache import solution_for
from game.coach.key_points import to_remember
from game.coach.verdict import Position, Verdict
from game.display.buttons import Button, move_buttons
from game.display.scene import Scene, scene
from game.display.vocabulary import Vocabulary
from game.display.words import a_card
from game.engine import cards
from game.engine.errors import MoveError
from game.engine.moves import Move
from game.engine.notation import read_move
from game.engine.round import Round


@dataclass(frozen=True, slots=True)
class Question:
    scene: Scene
    spoken: str
    buttons: tuple[Button, ...] = ()
    verdict: Verdict | None = None


def asked(state: Round, words: Vocabulary, *, totals: bool = True) -> Question:
    shown, held = scene(state, words, totals=totals), ", ".join(map(cards.name, state.hand.cards))
    situation = facing(state.decision) if totals else f"The dealer shows {a_card(state.up)}"
    message = "" if shown.message.startswith(situation) else f"{situation}. "
    return Question(shown, f"You have {held}. {message}{shown.message}", move_buttons(state, words))


def answered(request: HttpRequest, position: Position, move: Move, words: Vocabulary) -> Question:
    why = position.why(words, move, request)
    said = position.judge(move, words, why)
    if not (said.right or position.count):
        solution = solution_for(position.state.rules)
        said = said._replace(remember=to_remember(solution, position.decision, why.best))
    return Question(scene(position.state, words), str(said), verdict=said)


def read_answer(typed: str, state: Round) -> Move:
    if not typed.strip():
        raise MoveError("No move was chosen.")
    move = read_move(typed)
    if reason := state.refusal(move):
        raise MoveError(reason)
    return move
