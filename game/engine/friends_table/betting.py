"""Between rounds: build a bet from chips, place it, or reload."""

from dataclasses import replace

from game.engine.amounts import Amount, written
from game.engine.boxes import check_step
from game.engine.errors import BetError, MoveError
from game.engine.friends_table.seat import LEAST_BET, MOST_BET, START, Seat
from game.engine.friends_table.table import FriendsTable
from game.engine.game_types import GameType
from game.engine.games import OUT_OF_CHIPS, check_chip


def tap(table: FriendsTable, key: str, chip: Amount) -> FriendsTable:
    seat = _yet_to_bet(table, key)
    check_chip(chip, GameType.CHIPS.format.bets)
    _check_bet(seat, sum(seat.tapped) + chip)
    return table.put(replace(seat, tapped=(*seat.tapped, int(chip))))


def undo(table: FriendsTable, key: str) -> FriendsTable:
    seat = _yet_to_bet(table, key)
    return table.put(replace(seat, tapped=seat.tapped[:-1]))


def clear(table: FriendsTable, key: str) -> FriendsTable:
    return table.put(replace(_yet_to_bet(table, key), tapped=()))


def place(table: FriendsTable, key: str, named: Amount | None = None) -> FriendsTable:
    seat = _yet_to_bet(table, key)
    _check_bet(seat, bet := seat.ready_bet if named is None else named)
    return table.put(replace(seat, bet=int(bet), last_bet=int(bet), tapped=()))


def reload(table: FriendsTable, key: str) -> FriendsTable:
    seat = _yet_to_bet(table, key)
    if table.length:
        raise MoveError("A tournament has no reloads.")
    if not seat.broke:
        raise MoveError(f"You can reload once you have fewer than {LEAST_BET} chips.")
    return table.put(reloaded(seat))


def reloaded(seat: Seat) -> Seat:
    return replace(seat, chips=seat.chips + START, reloads=seat.reloads + 1, last_bet=0)


def _yet_to_bet(table: FriendsTable, key: str) -> Seat:
    seat = table.playing(key)
    if table.in_play:
        raise MoveError("A round is in play. Bets open again when it ends.")
    if seat.bet:
        raise BetError(f"Your bet of {seat.bet} is already placed.")
    return seat


def _check_bet(seat: Seat, bet: Amount) -> None:
    if seat.broke:
        raise BetError(OUT_OF_CHIPS)
    if not LEAST_BET <= bet <= MOST_BET:
        raise BetError(
            f"A bet here is {LEAST_BET} to {MOST_BET}, and that would be {written(bet)}."
        )
    check_step(bet)
    if bet > seat.chips:
        raise BetError(
            f"That would be a bet of {written(bet)}, and you have {written(seat.chips)} chips."
        )
