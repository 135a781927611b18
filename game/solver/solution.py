"""A solved rule set: look-ups for live decisions, and a form to keep in a cache."""

import struct
from dataclasses import replace
from functools import cached_property
from math import isnan
from zlib import crc32

from game.engine.cards import Card
from game.engine.errors import MoveError
from game.engine.hand import total
from game.engine.moves import Decision, Move
from game.engine.rules import CHOICES, STANDARD, Rules
from game.solver.chart import Chart, draw_chart, total_row
from game.solver.hands import code
from game.solver.insurance import insurance_values
from game.solver.odds import ten_in_hole
from game.solver.prizes import suiting
from game.solver.relative_rows import (
    BONUS,
    FREE,
    MOST_CARDS,
    RESCUE,
    usual_place,
    with_relative_rows,
)
from game.solver.running_out import cards_out
from game.solver.shoe import KINDS, Shoe, kind, left_in_shoe
from game.solver.table import Table, prefix
from game.solver.values import valued

# The key in `charts`, section, row and column of a cell.
Place = tuple[int, str, str, str]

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
    return "_".join((f"solution-{FORMAT}", *words, *later, *filter(None, [rules.variant.key])))


class Solution:
    """`expectation` is the player's, per opening bet, from a fresh shoe with best play."""

    def __init__(self, rules: Rules, expectation: float, table: Table) -> None:
        self.rules = rules
        self.expectation = expectation
        self.table = table

    @cached_property
    def charts(self) -> dict[int, Chart]:
        """By number of cards: 2, and each larger count short of a Charlie or the largest bonus."""
        return {2: self.chart} | self._larger_charts

    @cached_property
    def chart(self) -> Chart:
        usual = draw_chart(self.rules, self.table, 2)
        if not self.rules.is_relative:
            return usual
        return with_relative_rows(self.rules, self.table, usual, self._larger_charts)

    @cached_property
    def _larger_charts(self) -> dict[int, Chart]:
        end = MOST_CARDS + 1 if self.rules.variant.bonuses else self.rules.charlie or 3
        return {size: draw_chart(self.rules, self.table, size) for size in range(3, end)}

    def values(self, decision: Decision) -> dict[Move, float]:
        """The value of each move on offer, from a fresh shoe, in the order that breaks ties."""
        if decision.is_insurance:
            ten = ten_in_hole(self.rules, decision.cards)
            return insurance_values(self.rules, decision.moves, ten)
        hand, up = code(decision.cards), kind(decision.up)
        half = decision.cards[0] if decision.from_split else None

        def solved(move: Move) -> float:
            worth = self.table.value(hand + prefix(move, half, decision.hands, decision.free), up)
            if isnan(worth):
                left_in_shoe(self.rules, cards_out(decision))
                raise MoveError(f"These rules do not let that hand {move}.")
            return worth

        return valued(self.rules, decision, lambda: Shoe.fresh(self.rules), solved)

    def cell(self, decision: Decision) -> Place | None:
        """None for insurance. A pair that cannot be split just now goes by its total."""
        if decision.is_insurance:
            return None
        cards, column = decision.cards, KINDS[kind(decision.up)]
        if decision.doubled:
            return 2, RESCUE, str(total(cards).points), column
        never_split = self.rules.hands == 1 and len(cards) == 2 and self.rules.is_pair(*cards)
        paired = Move.SPLIT in decision.moves or never_split
        section, row = ("pairs", KINDS[kind(cards[0])]) if paired else total_row(cards)
        if self.rules.variant.bonuses:
            return self._with_bonuses(cards, section, row, column)
        size = len(cards) if self.rules.charlie else 2
        return size, FREE + section if decision.free else section, row, column

    def _with_bonuses(self, cards: tuple[Card, ...], section: str, row: str, column: str) -> Place:
        """A hand leaves its usual cell only where its suits or its length change the move."""
        usual, suits = self.chart.sections[section][row][column], suiting(self.rules, cards)
        name = "".join(suits or ())
        own = self.chart.sections[BONUS].get(name)
        if own and usual_place(name) == (section, row) and own[column].move is not usual.move:
            return 2, BONUS, name, column
        reached = (size for size, _ in usual.changes if size <= len(cards))
        return max(reached, default=2), section, row, column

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
