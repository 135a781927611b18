"""A table's finished rounds, and how well each person played them."""

from collections.abc import Iterator
from datetime import datetime
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from django.db.models import QuerySet

from game.advice.figures import moves_right
from game.coach.verdict import Position
from game.engine.friends_table.table import FriendsTable, How
from game.engine.moves import Move
from game.engine.replay import steps
from game.engine.rules import Rules
from game.friends.tables.models import PlayedRound, Table

LATEST = 50


class Made(NamedTuple):
    """A move that a person chose, with the round as they saw it."""

    key: str
    number: int
    position: Position
    move: Move
    hinted: bool


class Play(NamedTuple):
    """Of the moves made with no hint. `loss` is what the mistakes gave away, in bets."""

    moves: int = 0
    right: int = 0
    loss: float = 0.0
    hinted: int = 0

    @property
    def score(self) -> str:
        return moves_right(self.right, self.moves)

    @property
    def rank(self) -> tuple[Fraction, float]:
        return -Fraction(self.right, self.moves), round(self.loss / self.moves, 9)


def latest(table_id: int, played: int) -> QuerySet[PlayedRound]:
    """Up to the round that the table was read at, though more may have been played since."""
    numbers = played - LATEST + 1, played
    return PlayedRound.objects.filter(table=table_id, number__range=numbers).order_by("number")


def moves_made(table_id: int, rules: Rules, played: int) -> Iterator[Made]:
    """The coach does not grade what the clock did."""
    for row in latest(table_id, played):
        moves = tuple(map(Move, row.moves.split()))
        states = steps(rules, row.spelled.box_list, 0, row.cards.split(), moves)
        for state, move, how in zip(states, moves, row.how, strict=False):
            if how != How.CLOCK and not state.box.computer:
                key = state.box.name
                yield Made(key, row.number, Position(state.seen_by(key)), move, how == How.HINTED)


def plays(table: Table) -> dict[str, Play]:
    """By a seat's key. The solution must be at hand."""
    return _plays(table.pk, table.made_at, table.rule_set, table.state.played)


def against_computers(state: FriendsTable) -> bool:
    return len(state.people) == 1 < len(state.seats)


def best_played(table: Table) -> list[str]:
    """The largest share of right moves, and then the cheapest mistakes.

    One good move must not beat twenty, so it takes half as many as the busiest person made.
    Most must be right, and with only computers to beat, all.
    """
    people = {seat.key: plays(table).get(seat.key, Play()) for seat in table.state.people}
    most = max((play.moves for play in people.values()), default=0)
    perfect = against_computers(table.state)
    ranks = {
        key: play.rank
        for key, play in people.items()
        if 2 * play.right > play.moves and 2 * play.moves >= most
        if play.right == play.moves or not perfect
    }
    return [key for key, rank in ranks.items() if rank == min(ranks.values())]


@lru_cache(maxsize=64)
def _plays(table_id: int, made_at: datetime, rules: Rules, played: int) -> dict[str, Play]:
    """An id may come again after a restore, but not with that time."""
    found: dict[str, Play] = {}
    for made in moves_made(table_id, rules, played):
        play, graded = found.get(made.key, Play()), made.position.grade(made.move)
        if made.hinted:
            found[made.key] = play._replace(hinted=play.hinted + 1)
        else:
            found[made.key] = Play(
                play.moves + 1, play.right + graded.right, play.loss + graded.loss, play.hinted
            )
    return found
