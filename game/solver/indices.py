"""A rule set's index plays: the true counts at which the best move changes, and following them."""

import json
import zlib
from dataclasses import asdict, dataclass
from enum import StrEnum
from functools import cached_property
from math import floor
from typing import Any, SupportsFloat

from game.engine.cards import Card
from game.engine.moves import Decision, Move
from game.engine.rules import Rules
from game.solver.solution import Solution, cache_key

# Raise this whenever the stored form, or any value in it, changes.
FORMAT = 3

# Plays are listed as far as this true count, either way.
WIDEST = 6
# The true counts at which a play keeps the values of its two moves.
GRAPHED = tuple(range(-8, 9))


class Holds(StrEnum):
    """When a play applies. Under rules with no surrender, every play holds always."""

    ALWAYS = "always"
    WITH_SURRENDER = "with_surrender"
    WITHOUT_SURRENDER = "without_surrender"


@dataclass(frozen=True, slots=True)
class IndexPlay:
    """`tab`, `row` and `up` name a cell of the chart. At `count` its two moves are equal."""

    tab: str
    row: str
    up: str
    below: Move
    above: Move
    count: float
    holds: Holds
    # What following it adds to a flat bettor's round, in bets, and in what share of rounds.
    worth: float
    arises: float
    # At each count in `GRAPHED`.
    below_values: tuple[float, ...]
    above_values: tuple[float, ...]

    @property
    def index(self) -> int:
        return nearest(self.count)

    def move(self, true_count: SupportsFloat) -> Move:
        return self.above if float(true_count) >= self.index else self.below


@dataclass(frozen=True)
class Indices:
    """`insurance` and `even_money` are the true counts from which to take them, if there are any.

    They are the same where a blackjack pays 3 to 2. `plays` has the most valuable first.
    """

    insurance: float | None
    even_money: float | None
    insurance_worth: float
    plays: tuple[IndexPlay, ...]
    # For a ramp: the edge at the survey's `COUNTS`, and a round's chances at its `DETAILED` ones.
    edges: tuple[float, ...]
    results: tuple[tuple[float, ...], ...]

    @property
    def insurance_index(self) -> int | None:
        return None if self.insurance is None else nearest(self.insurance)

    def move(self, solution: Solution, decision: Decision, true_count: SupportsFloat) -> Move:
        """The move of a player who follows every index, and the chart where none applies."""
        if decision.is_insurance:
            offer = Move.EVEN_MONEY if Move.EVEN_MONEY in decision.moves else Move.INSURE
            count = self.even_money if offer is Move.EVEN_MONEY else self.insurance
            taken = count is not None and float(true_count) >= nearest(count)
            return offer if taken else Move.DECLINE
        play = self.play_for(solution, decision, true_count)
        move = play.move(true_count) if play else solution.chart_move(decision)
        assert move is not None
        return move

    def play_for(
        self, solution: Solution, decision: Decision, true_count: SupportsFloat
    ) -> IndexPlay | None:
        """The listed play that makes `move` differ from the chart's. Insurance is not listed."""
        plays = self.plays_of(solution, decision)
        passed = [play for play in plays if float(true_count) >= play.index]
        beside = passed[-1:] + list(plays[len(passed) :][:1])
        chart_move = solution.chart_move(decision)
        if not beside or (move := beside[0].move(true_count)) is chart_move:
            return None
        if move not in decision.moves:
            return None
        # Between two plays, it is the one on the way from the chart's move.
        came_down = any(play.above is chart_move for play in plays[len(passed) :])
        return beside[-1] if came_down else beside[0]

    def plays_of(self, solution: Solution, decision: Decision) -> tuple[IndexPlay, ...]:
        """The plays that bear on a decision at any count, lowest count first."""
        place = solution.cell(decision)
        if place is None or not follows_total(solution.rules, decision.cards):
            return ()
        offered = Move.SURRENDER in decision.moves
        idle = Holds.WITHOUT_SURRENDER if offered else Holds.WITH_SURRENDER
        return tuple(play for play in self.by_cell.get(place[1:], ()) if play.holds is not idle)

    @cached_property
    def by_cell(self) -> dict[tuple[str, str, str], list[IndexPlay]]:
        """By tab, row and up card, lowest count first."""
        cells: dict[tuple[str, str, str], list[IndexPlay]] = {}
        for play in sorted(self.plays, key=lambda play: play.count):
            cells.setdefault((play.tab, play.row, play.up), []).append(play)
        return cells

    def to_bytes(self) -> bytes:
        return zlib.compress(json.dumps(asdict(self)).encode())

    @classmethod
    def from_bytes(cls, data: bytes) -> "Indices":
        """Raises `ValueError` for bytes that are damaged, which zlib's checksum finds."""
        try:
            fields = _with_tuples(json.loads(zlib.decompress(data)))
        except zlib.error:
            raise ValueError("These bytes are not a set of indices.") from None
        fields["plays"] = tuple(map(_read_play, fields["plays"]))
        fields["results"] = tuple(map(tuple, fields["results"]))
        return cls(**fields)


def nearest(count: float) -> int:
    return floor(count + 1 / 2)


def follows_total(rules: Rules, cards: tuple[Card, ...]) -> bool:
    """Whether indices apply. A hand within two cards of a Charlie is played for that instead."""
    return not rules.is_charlie(len(cards) + 2)


def indices_key(rules: Rules) -> str:
    """Equal for rule sets with the same indices."""
    return f"indices-{FORMAT}_{rules.shuffle}_{cache_key(rules)}"


def _with_tuples(fields: dict[str, Any]) -> dict[str, Any]:
    return {key: tuple(held) if isinstance(held, list) else held for key, held in fields.items()}


def _read_play(fields: dict[str, Any]) -> IndexPlay:
    for key, named in ("below", Move), ("above", Move), ("holds", Holds):
        fields[key] = named(fields[key])
    return IndexPlay(**_with_tuples(fields))
