"""The dealer's part: deal when the bets are in, keep the clock, move for computers, and pay."""

from dataclasses import replace

from game.engine.amounts import Amount
from game.engine.boxes import Box
from game.engine.errors import MoveError
from game.engine.friends_table.betting import reloaded
from game.engine.friends_table.seat import LEAST_BET, Seat
from game.engine.friends_table.seating import seated
from game.engine.friends_table.table import FriendsTable, How
from game.engine.friends_table.tournament import computers_bet
from game.engine.games import Chart, computers_move
from game.engine.moves import Move
from game.engine.round import Round
from game.engine.shoe import Shoe, new_secret


class TurnError(MoveError):
    """The turn is that of the seat with this `key`, whose name the engine does not know."""

    def __init__(self, key: str) -> None:
        super().__init__("It is not your turn.")
        self.key = key


def to_move(table: FriendsTable, key: str) -> Round:
    """The round, if it is this seat's turn."""
    table.playing(key)
    if not table.in_play:
        raise MoveError("It is not your turn: no round is in play, and bets are open.")
    if table.turn != key:
        raise TurnError(table.turn)
    return table.in_play


def move(table: FriendsTable, key: str, chosen: Move) -> FriendsTable:
    return _moved(table, to_move(table, key), chosen, How.HINTED if table.hinted else How.UNAIDED)


def hint(table: FriendsTable, key: str) -> FriendsTable:
    to_move(table, key)
    return replace(table, hinted=True)


def hurry(table: FriendsTable, key: str) -> FriendsTable:
    """Start this round's clock, or the last person with chips could hold it up by leaving."""
    seat = table.seat(key)
    if table.over or not (seat and table.is_out(seat)):
        raise MoveError("Only someone who is out of a tournament can start its clock.")
    return replace(table, hurried=True)


def go_on(table: FriendsTable, now: float, chart: Chart) -> FriendsTable:
    """As far as it can without a person. It ends one round at most.

    A turn's clock starts when the turn is first found, so nobody loses one unseen.
    """
    if table.clock and table.due is not None and now >= table.due:
        table = _run_out(table)
    if table.takes_bets and table.has_a_bet and not table.awaited:
        table = _dealt(table)
    while (state := table.in_play) and (seat := table.seat(table.turn)):
        if seat.computer:
            table = _moved(table, state, computers_move(state, chart), How.UNAIDED)
        elif seat.away:
            table = _moved(table, state, _unmoving(state), How.CLOCK)
        else:
            break
    if table.finished and table.shoe.dealt:
        table = _reshuffled(table)
    return replace(table, due=(table.due or now + table.clock) if table.clock else None)


def close(table: FriendsTable) -> FriendsTable:
    """A round in play is called off, and every stake goes back."""
    seats = tuple(replace(seat, bet=0, tapped=()) for seat in table.seats)
    shut = replace(table, closed=True, seats=seats, hinted=False, due=None)
    if table.in_play:
        return seated(_reshuffled(replace(shut, round=None, how=())))
    return _reshuffled(shut) if table.shoe.dealt else shut


def nets(state: Round) -> dict[str, Amount]:
    return {box.name: state.seen_by(box.name).net for box in state.boxes}


def _run_out(table: FriendsTable) -> FriendsTable:
    for seat in table.seats:
        if seat.key == table.turn or seat in table.awaited:
            table = table.put(replace(seat, missed=seat.missed + 1))
    if state := table.in_play:
        return _moved(table, state, _unmoving(state), How.CLOCK)
    return _dealt(table)


def _unmoving(state: Round) -> Move:
    return Move.DECLINE if Move.DECLINE in state.legal else Move.STAND


def _dealt(table: FriendsTable) -> FriendsTable:
    boxes = tuple(
        Box(bet, computer=seat.computer, name=seat.key, purse=seat.chips)
        for seat in table.in_order
        if (bet := _bet_of(table, seat))
    )
    seats = tuple(replace(seat, bet=0, tapped=()) for seat in table.seats)
    state = Round.deal(table.rules, boxes, 0, table.shoe.card)
    return _reached(replace(table, seats=seats, how=()), state)


def _bet_of(table: FriendsTable, seat: Seat) -> int:
    if not table.length:
        return seat.ready_bet if seat.computer else seat.bet
    return computers_bet(table, seat) if seat.computer else seat.bet or LEAST_BET


def _moved(table: FriendsTable, state: Round, chosen: Move, how: How) -> FriendsTable:
    after = state.play(chosen, table.shoe.card)
    return _reached(replace(table, how=(*table.how, how)), after)


def _reached(table: FriendsTable, state: Round) -> FriendsTable:
    table = replace(table, round=state, hinted=False, due=None)
    if not state.finished:
        return table
    won, keys = nets(state), [seat.key for seat in table.seats]
    paid = (replace(seat, chips=seat.chips + won.get(seat.key, 0)) for seat in table.seats)
    table = replace(
        table,
        seats=tuple(_topped_up(table, seat) for seat in paid),
        shoe=table.shoe.past(len(state.cards)),
        played=table.played + 1,
        hurried=False,
        first=keys.index(state.boxes[0].name) + 1 if table.length else 0,
    )
    table = seated(table)
    return _reshuffled(table) if table.shoe.left <= table.rules.shuffle_at else table


def _topped_up(table: FriendsTable, seat: Seat) -> Seat:
    return reloaded(seat) if seat.computer and seat.broke and not table.length else seat


def _reshuffled(table: FriendsTable) -> FriendsTable:
    fresh = Shoe.shuffle(table.rules, new_secret())
    return replace(table, shoe=fresh, retired=table.shoe.secret)
