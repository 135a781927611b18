"""Between rounds: the chips or counters to choose, and the key that deals."""

from typing import NamedTuple

from game.display.vocabulary import CHIPS
from game.engine.amounts import Amount


class Piece(NamedTuple):
    """A counter or a chip to choose. `thin` warns that it leaves too little to double or split."""

    value: int
    symbol: str
    key: int
    affordable: bool
    chosen: bool = False
    thin: bool = False


class Betting(NamedTuple):
    """Pieces are either `stacked` into a bet, or one of them is picked."""

    stacked: bool
    pieces: tuple[Piece, ...]
    deal: str
    idle: bool = False
    thin: bool = False
    can_undo: bool = False
    can_clear: bool = False


def chips_to_stack(room: Amount) -> tuple[Piece, ...]:
    """`room` is how much more can go on the bet."""
    sizes = enumerate(CHIPS.sizes, start=1)
    return tuple(Piece(size, CHIPS.piece_of(size), key, size <= room) for key, size in sizes)
