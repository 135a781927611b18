"""A round that the reader plays through its address, with a verdict on every move."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from django.http import HttpRequest

from game.advice.reasons import hand_name
from game.advice.solutions import solution_for
from game.advice.why import Why, explain
from game.engine.games import Kind
from game.engine.moves import Move
from game.engine.round import Round
from game.felt import words
from game.felt.buttons import Button, move_buttons
from game.felt.scene import Scene, scene
from game.solver.ranking import NOISE

NOT_YET = "This hand does not need that move."


class Key(NamedTuple):
    """`moves` is all that the address will hold once the button is pressed."""

    button: Button
    moves: str


class Verdict(NamedTuple):
    right: bool
    held: str
    headline: str
    why: Why


@dataclass(frozen=True, slots=True)
class Play:
    """`verdicts` has the latest first. There are no `keys` once the round is over."""

    scene: Scene
    keys: tuple[Key, ...]
    verdicts: tuple[Verdict, ...]

    @property
    def right(self) -> bool:
        return all(verdict.right for verdict in self.verdicts)

    @property
    def summary(self) -> str:
        if not self.verdicts:
            return "No move was needed."
        if self.right and self.scene.tone == "lose":
            return "Well played. Even the best move often loses."
        if self.right:
            return "Well played: nothing was better."
        first_slip = [verdict for verdict in self.verdicts if not verdict.right][-1]
        better = f"{first_slip.why.name} was better with {first_slip.held}."
        return f"It worked this time, but {better}" if self.scene.tone == "win" else better

    @property
    def spoken(self) -> str:
        judged = [f"{verdict.headline} {verdict.why.reason}" for verdict in self.verdicts[:1]]
        return " ".join([self.scene.spoken, *judged])


def show(
    states: Sequence[Round],
    kind: Kind,
    request: HttpRequest | None = None,
    *,
    offered: Collection[Move] = tuple(Move),
    dealt: bool = False,
) -> Play:
    """`states` is the round as dealt and after each move. It slides in if just `dealt`."""
    last = states[-1]
    verdicts = [
        _verdict(state, move, kind, offered, request)
        for state, move in zip(states, last.moves, strict=False)
    ]
    keys = [
        Key(
            button if button.move in offered else button._replace(refusal=NOT_YET),
            ",".join((*last.moves, button.move)),
        )
        for button in (() if last.finished else move_buttons(last, kind))
    ]
    before = states[-2] if last.moves else None
    shown = scene(last, kind, since=before, dealt=dealt and before is None)
    return Play(shown, tuple(keys), tuple(reversed(verdicts)))


def _verdict(
    state: Round, move: Move, kind: Kind, offered: Collection[Move], request: HttpRequest | None
) -> Verdict:
    decision = replace(state.decision, moves=tuple(each for each in state.legal if each in offered))
    why = explain(solution_for(state.rules, request), decision, bet=state.bet, kind=kind)
    right = why.values[why.best] - why.values[move] <= NOISE
    held = "a blackjack" if state.hand.is_blackjack else hand_name(decision)
    spot = f"{held.capitalize()} against {words.a_card(state.up)}"
    made = words.move_name(move, kind)
    judged = f"{made} was best" if right else f"{why.name} was better than {made}"
    return Verdict(right, held, f"{spot}: {judged}.", why)
