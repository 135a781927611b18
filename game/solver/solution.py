"""A solved rule set: look-ups for live decisions, and a form to keep in a cache."""

import struct
from dataclasses import replace
from functools import cached_property
from math import isnan
from zlib import crc32

from game.engine.errors import MoveError
from game.engine.hand import Outcome
from game.engine.moves import PLAYS, Decision, Move
from game.engine.rules import CHOICES, STANDARD, Rules
from game.engine.settlement import pays
from game.solver.chart import Chart, draw_chart, total_row
from game.solver.hands import code
from game.solver.insurance import insurance_values
from game.solver.odds import ten_in_hole
from game.solver.running_out import cards_out
from game.solver.shoe import KINDS, kind, left_in_shoe
from game.solver.table import Table, prefix

# Raise this whenever the stored form, or any value in it, changes.
FORMAT = 1

# A later rule joins a cache key only where it is not at its default, so that no key changes.
_FIRST_KEYS = tuple(CHOICES)[:14]

_CHECKSUM = struct.Struct("<Q")
_EXPECTATION = struct.Struct("<d")


def cache_key(rules: Rules) -> str:
    """Equal for rule sets that differ only in rules that never come into play."""
    idle = {"shuffle"}
    if rules.hands < 3:
        idle.add("resplit_aces")
    if rules.hands == 1:
        idle.add("hit_split_aces")
    if rules.hands == 1 or rules.double == "none":
        idle.add("double_after_split")
    if not rules.insurance:
        idle.add("even_money")
    plain = replace(rules, **{key: getattr(STANDARD, key) for key in idle})
    words = (plain.word(key).replace(":", "to") for key in _FIRST_KEYS if key != "shuffle")
    later = (
        f"{key}-{plain.word(key)}" for key in plain.differences(STANDARD) if key not in _FIRST_KEYS
    )
    return "_".join((f"solution-{FORMAT}", *words, *later))


class Solution:
    """`expectation` is the player's, per opening bet, from a fresh shoe with best play."""

    def __init__(self, rules: Rules, expectation: float, table: Table) -> None:
        self.rules = rules
        self.expectation = expectation
        self.table = table

    @cached_property
    def charts(self) -> dict[int, Chart]:
        """By number of cards: 2, and under a Charlie rule each larger count short of it."""
        sizes = range(3, self.rules.charlie or 3)
        return {2: self.chart} | {size: draw_chart(self.rules, self.table, size) for size in sizes}

    @cached_property
    def chart(self) -> Chart:
        return draw_chart(self.rules, self.table, 2)

    def values(self, decision: Decision) -> dict[Move, float]:
        """The value of each move on offer, from a fresh shoe, in the order that breaks ties."""
        if decision.is_insurance:
            ten = ten_in_hole(self.rules, decision.cards)
            return insurance_values(self.rules, decision.moves, ten)
        hand, up = code(decision.cards), kind(decision.up)
        half = decision.cards[0] if decision.from_split else None
        values: dict[Move, float] = {}
        for move in PLAYS:
            if move not in decision.moves:
                continue
            if move is Move.SURRENDER:
                values[move] = float(pays(self.rules, Outcome.SURRENDER))
                continue
            values[move] = self.table.value(hand + prefix(move, half, decision.hands), up)
            if isnan(values[move]):
                left_in_shoe(self.rules, cards_out(decision))
                raise MoveError(f"These rules do not let that hand {move}.")
        return values

    def cell(self, decision: Decision) -> tuple[int, str, str, str] | None:
        """The key in `charts`, section, row and column of a decision; None for insurance.

        A pair that cannot be split just now goes by its total.
        """
        if decision.is_insurance:
            return None
        cards, column = decision.cards, KINDS[kind(decision.up)]
        never_split = self.rules.hands == 1 and len(cards) == 2 and self.rules.is_pair(*cards)
        if Move.SPLIT in decision.moves or never_split:
            return 2, "pairs", KINDS[kind(cards[0])], column
        return len(cards) if self.rules.charlie else 2, *total_row(cards), column

    def chart_move(self, decision: Decision) -> Move | None:
        """The best move of the decision's cell among those on offer; None for insurance."""
        if (place := self.cell(decision)) is None:
            return None
        size, section, row, column = place
        ranking = self.charts[size].sections[section][row][column].ranking
        return next(move for move in ranking if move in decision.moves)

    def to_bytes(self) -> bytes:
        body = _EXPECTATION.pack(self.expectation) + self.table.to_bytes()
        return _checksum(self.rules, body) + body

    @classmethod
    def from_bytes(cls, rules: Rules, data: bytes) -> "Solution":
        """Raises `ValueError` for bytes that are damaged, or were made for another `cache_key`."""
        if data[: _CHECKSUM.size] != _checksum(rules, memoryview(data)[_CHECKSUM.size :]):
            raise ValueError("These bytes are not a solution of these rules.")
        (expectation,) = _EXPECTATION.unpack_from(data, _CHECKSUM.size)
        return cls(rules, expectation, Table.from_bytes(data, _CHECKSUM.size + _EXPECTATION.size))


def _checksum(rules: Rules, body: bytes | memoryview) -> bytes:
    return _CHECKSUM.pack(crc32(body, crc32(cache_key(rules).encode())))
