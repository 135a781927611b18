"""What all at a table are told of it: whose turn it is, the clock, and the board of chips."""

from math import ceil
from typing import NamedTuple

from game.display.words import counted, round_name
from game.engine.amounts import written
from game.engine.friends_table.seat import Seat
from game.engine.friends_table.table import FriendsTable
from game.engine.friends_table.tournament import standings
from game.friends.tables import keeping
from game.friends.tables.models import Table


class Turn(NamedTuple):
    """If it is `mine`, others may be waiting for this visitor. The clock allows `of` seconds."""

    text: str
    mine: bool = False
    left: float = 0
    of: int = 0

    @property
    def seconds(self) -> int:
        return ceil(self.left)


class Line(NamedTuple):
    """Only a tournament has places. `status` is "has-bet", "away", "out" or blank."""

    place: int | None
    name: str
    chips: str
    status: str
    reloads: int
    computer: bool
    is_me: bool


def progress(state: FriendsTable, cleared: bool) -> str:
    number = state.number + (cleared and not state.over)
    return round_name(max(number, 1), state.length)


def turn(table: Table, me: str) -> Turn:
    state = table.state
    told = _told(table, me)
    if state.due is None:
        return told
    return told._replace(left=keeping.seconds_until(state.due), of=state.clock)


def board(table: Table, me: str) -> tuple[Line, ...]:
    """The chips as they stood after the last round, so a hidden bet does not show."""
    state = table.state
    return tuple(
        Line(
            place if state.length and state.played else None,
            table.names[seat.key],
            written(seat.chips),
            _status(state, seat),
            seat.reloads,
            seat.computer,
            seat.key == me,
        )
        for place, seat in standings(state)
    )


def _told(table: Table, me: str) -> Turn:
    state, awaited = table.state, [seat.key for seat in table.state.awaited]
    if table.rematch_id and me:
        return Turn("A rematch is starting", mine=True)
    if state.over:
        return Turn("The tournament is over" if state.finished else "This table is closed")
    if state.in_play:
        mine = state.turn == me
        return Turn("Your turn" if mine else f"{table.names[state.turn]}’s turn", mine)
    if state.waits_for_host:
        host = table.names[state.host]
        return Turn("You start the game" if state.host == me else f"{host} starts the game")
    if not state.has_a_bet:
        return Turn("Bets are open" if state.number else "Any bet starts the game")
    if me in awaited:
        return Turn("Final bet" if state.played + 1 == state.length else "Your bet", mine=True)
    if len(awaited) == 1:
        return Turn(f"Waiting for {table.names[awaited[0]]}")
    return Turn(counted(len(awaited), "Waiting for {} bet", "Waiting for {} bets"))


def _status(state: FriendsTable, seat: Seat) -> str:
    if state.is_out(seat):
        return "out"
    return "has-bet" if seat.bet else "away" if seat.away and not state.over else ""
