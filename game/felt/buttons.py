"""The move buttons, each always in its own place."""

from typing import NamedTuple

from game.engine.games import Kind
from game.engine.moves import Move
from game.engine.round import Round, Stage
from game.felt import words

KEYS = {
    Move.HIT: "H",
    Move.STAND: "S",
    Move.DOUBLE: "D",
    Move.SPLIT: "P",
    Move.SURRENDER: "R",
    Move.INSURE: "I",
    Move.EVEN_MONEY: "E",
    Move.DECLINE: "N",
}

_UPPER_ROW = (Move.DOUBLE, Move.SPLIT, Move.SURRENDER)


class Button(NamedTuple):
    move: Move
    name: str
    key: str
    refusal: str | None
    best: bool
    wide: bool


def move_buttons(state: Round, kind: Kind, best: Move | None = None) -> tuple[Button, ...]:
    insuring = state.stage is Stage.INSURANCE
    lower_row = tuple(reversed(state.legal)) if insuring else (Move.HIT, Move.STAND)
    return tuple(
        Button(
            move,
            words.move_name(move, kind),
            KEYS[move],
            state.refusal(move),
            best=move is best,
            wide=move in lower_row,
        )
        for move in _UPPER_ROW + lower_row
    )
