"""The values of a solved rule set, in two flat arrays that are quick to search, store and load."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from game.engine.cards import Card, value
from game.engine.moves import PLAYS, Move
from game.solver.hands import CODE_BITS
from game.solver.shoe import SIZE, Floats, Ints

_MOVES = {move: number for number, move in enumerate(PLAYS)}


def prefix(move: Move, split_half: Card | None = None, hands: int = 1, free: bool = False) -> int:
    """What a hand's code needs added to make the key of a move. Only a split depends on `hands`."""
    half = value(split_half) if split_half else 0
    split = hands if move is Move.SPLIT else 0
    return (free << 10 | half << 6 | _MOVES[move] << 3 | split) << CODE_BITS


@dataclass(frozen=True, slots=True)
class Table:
    """A row of values, by up card, for each key. NaN marks cards that the shoe cannot deal."""

    keys: Ints
    values: Floats

    @classmethod
    def of(cls, parts: Iterable[tuple[Ints, Floats]]) -> "Table":
        keys, values = (np.concatenate(arrays) for arrays in zip(*parts, strict=True))
        order = np.argsort(keys)
        return cls(keys[order], values.take(order, axis=0))

    def value(self, key: int, up: int) -> float:
        """NaN too for a key that is not here."""
        row = int(self.keys.searchsorted(key))
        found = row < len(self.keys) and self.keys.item(row) == key
        return self.values.item(row, up) if found else np.nan

    def rows(self, keys: Ints) -> Floats:
        """NaN too for keys that are not here."""
        rows = np.minimum(self.keys.searchsorted(keys), len(self.keys) - 1)
        return np.where((self.keys[rows] == keys)[:, None], self.values[rows], np.nan)

    def to_bytes(self) -> bytes:
        return self.keys.astype("<i8").tobytes() + self.values.astype("<f8").tobytes()

    @classmethod
    def from_bytes(cls, data: bytes, offset: int) -> "Table":
        """The table that fills `data` from `offset` on. It reads the bytes where they lie."""
        count = (len(data) - offset) // (8 * (1 + SIZE))
        keys = np.frombuffer(data, "<i8", count, offset)
        return cls(keys, np.frombuffer(data, "<f8", offset=offset + keys.nbytes).reshape(-1, SIZE))
