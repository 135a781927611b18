"""A round that the reader plays through its address, with the coach's verdict on every move."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from django.http import HttpRequest

from game.coach.grading import Basis
from game.coach.verdict import Verdict, moves_made
from game.display.buttons import Button, move_buttons
from game.display.scene import Scene, scene
from game.display.vocabulary import Vocabulary
from game.engine.moves import Move
from game.engine.round import Round

NOT_YET = "This hand does not need that move."


@dataclass(frozen=True, slots=True)
class Play:
    """`verdicts` has the latest first. There are no `buttons` once the round is over."""

    scene: Scene
    buttons: tuple[Button, ...]
    verdicts: tuple[Verdict, ...]

    @property
    def right(self) -> bool:
        return all(verdict.right for verdict in self.verdicts)

    @property
    def summary(self) -> str:
        if not self.verdicts:
            return "No move was needed."
        if wrong := [
            verdict.why.name for verdict in self.verdicts if verdict.why and not verdict.right
        ]:
            if self.scene.tone == "win":
                return f"It worked this time, but {wrong[-1]} was better."
            return f"{wrong[-1]} was better."
        if any(verdict.basis is Basis.CHART for verdict in self.verdicts):
            return "Well played: you followed the chart."
        if self.scene.tone == "lose":
            return "Well played. Even the best move often loses."
        return "Well played: nothing was better."

    @property
    def spoken(self) -> str:
        return " ".join([self.scene.spoken, *map(str, self.verdicts[:1])])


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
        position.judge(move, words, position.why(words, move, request)).of(position.name)
        for position, move in moves_made(states, offered)
    ]
    buttons = []
    for button in () if last.finished else move_buttons(last, words):
        sent = button.sending(field, earlier + ",".join((*last.moves, button.move)), group=name)
        buttons.append(sent if button.move in offered else sent._replace(refusal=NOT_YET))
    before = states[-2] if last.moves else None
    shown = scene(last, words, since=before, dealt=dealt and before is None)
    return Play(shown, tuple(buttons), tuple(reversed(verdicts)))
