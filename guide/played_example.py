"""A round that the reader plays through its address, with the coach's verdict on every move."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from django.http import HttpRequest

from game.advice.reasons import hand_name
from game.advice.solution_cache import solution_for
from game.advice.why import Why, explain
from game.coach.grading import Basis, Grade, grade
from game.display.buttons import Button, move_buttons
from game.display.scene import Scene, scene
from game.display.vocabulary import Vocabulary
from game.display.words import a_card, total_name
from game.engine.moves import Move
from game.engine.round import Round

NOT_YET = "This hand does not need that move."

_HEADLINES = {
    Basis.BEST: "{hand} against {up}: {made} was best.",
    Basis.CHART: "{hand} against {up}: {made} followed the chart, "
    "though these very cards favour {best}.",
    Basis.MISTAKE: "{hand} against {up}: {best} was better than {made}.",
}


class Verdict(NamedTuple):
    grade: Grade
    held: str
    headline: str
    why: Why


@dataclass(frozen=True, slots=True)
class Play:
    """`verdicts` has the latest first. There are no `buttons` once the round is over."""

    scene: Scene
    buttons: tuple[Button, ...]
    verdicts: tuple[Verdict, ...]

    @property
    def right(self) -> bool:
        return all(verdict.grade.right for verdict in self.verdicts)

    @property
    def summary(self) -> str:
        if not self.verdicts:
            return "No move was needed."
        if not self.right:
            first = [verdict for verdict in self.verdicts if not verdict.grade.right][-1]
            if self.scene.tone == "win":
                return f"It worked this time, but {first.why.name} was better with {first.held}."
            return f"{first.why.name} was better with {first.held}."
        if any(verdict.grade.basis is Basis.CHART for verdict in self.verdicts):
            return "Well played: you followed the chart."
        if self.scene.tone == "lose":
            return "Well played. Even the best move often loses."
        return "Well played: nothing was better."

    @property
    def spoken(self) -> str:
        judged = [f"{verdict.headline} {verdict.why.reason}" for verdict in self.verdicts[:1]]
        return " ".join([self.scene.spoken, *judged])


def show(
    states: Sequence[Round],
    words: Vocabulary,
    request: HttpRequest | None = None,
    *,
    name: str,
    field: str = "moves",
    earlier: str = "",
    offered: Collection[Move] = tuple(Move),
    dealt: bool = False,
) -> Play:
    """`states` is the round as dealt and after each move. It slides in if just `dealt`.

    A button sends in `field` whatever came `earlier`, the moves so far, and its own.
    """
    last = states[-1]
    verdicts = [
        _verdict(state, move, words, offered, request)
        for state, move in zip(states, last.moves, strict=False)
    ]
    buttons = []
    for button in () if last.finished else move_buttons(last, words):
        sent = button.sending(field, earlier + ",".join((*last.moves, button.move)), group=name)
        buttons.append(sent if button.move in offered else sent._replace(refusal=NOT_YET))
    before = states[-2] if last.moves else None
    shown = scene(last, words, since=before, dealt=dealt and before is None)
    return Play(shown, tuple(buttons), tuple(reversed(verdicts)))


def _verdict(
    state: Round,
    move: Move,
    words: Vocabulary,
    offered: Collection[Move],
    request: HttpRequest | None,
) -> Verdict:
    decision = replace(state.decision, moves=tuple(each for each in state.legal if each in offered))
    solution = solution_for(state.rules, request)
    graded = grade(solution, decision, move)
    why = explain(solution, decision, bet=state.bet, words=words, played=move)
    why = replace(why, name=_name(why.best, state, words))
    hand, held = total_name(decision.cards, from_split=decision.from_split), hand_name(decision)
    if state.hand.is_blackjack:
        hand, held = "A blackjack", "a blackjack"
    headline = _HEADLINES[graded.basis].format(
        hand=hand, up=a_card(state.up), made=_name(move, state, words), best=why.name
    )
    return Verdict(graded, held, headline, why)


def _name(move: Move, state: Round, words: Vocabulary) -> str:
    early = move is Move.SURRENDER and state.rules.early_surrender
    return "Early surrender" if early else words.move_name(move)
