"""The move buttons, each always in its own place."""

from typing import NamedTuple

from game.display.signals import SIGNALS, Signal
from game.display.vocabulary import Vocabulary
from game.engine.moves import Move
from game.engine.round import Round, Stage

KEYS = {
    Move.HIT: "H",
    Move.STAND: "S",
    Move.DOUBLE: "D",
    Move.SPLIT: "P",
    Move.SURRENDER: "R",
    Move.RESCUE: "X",
    Move.INSURE: "I",
    Move.EVEN_MONEY: "E",
    Move.DECLINE: "N",
}

_UPPER_ROW = (Move.DOUBLE, Move.SPLIT, Move.SURRENDER)
_AFTER_A_DOUBLE = (Move.DOUBLE, Move.SPLIT, Move.RESCUE)


class Button(NamedTuple):
    move: Move
    name: str
    key: str
    refusal: str | None
    best: bool
    wide: bool
    free: bool = False
    group: str = "move"
    field: str = "move"
    value: str = ""

    @property
    def id(self) -> str:
        return f"{self.group}-{self.move}"

    @property
    def signal(self) -> Signal | None:
        return SIGNALS.get(self.move)

    def sending(self, field: str, value: str, *, group: str) -> "Button":
        """For a page of several boards: an id within its `group`, and no key of its own."""
        return self._replace(field=field, value=value, group=group, key="")


def move_buttons(state: Round, words: Vocabulary, best: Move | None = None) -> tuple[Button, ...]:
    # An offer is answered in the upper row, so that a finger is not left over Hit or Stand.
    plays = _AFTER_A_DOUBLE if state.hand.doubled else _UPPER_ROW
    upper_row = tuple(reversed(state.legal)) if state.stage is Stage.INSURANCE else plays
    return tuple(
        Button(
            move,
            words.move_name(move),
            KEYS[move],
            state.refusal(move),
            best=move is best,
            wide=move not in plays,
            free=state.is_free(move),
        )
        for move in (*upper_row, Move.HIT, Move.STAND)
    )
