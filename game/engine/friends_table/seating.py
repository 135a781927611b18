"""People come and go. Whatever follows from that is for `dealing.go_on` to do."""

from collections.abc import Sequence
from dataclasses import replace

from game.engine.boxes import MOST_BOXES
from game.engine.friends_table.seat import AWAY_AFTER, Plan, Seat
from game.engine.friends_table.table import FriendsTable
from game.engine.rules import Rules
from game.engine.shoe import Shoe, new_secret


def opened(
    rules: Rules, length: int, people: Sequence[Seat], computers: Sequence[str], host: str
) -> FriendsTable:
    """People have the seats first, and computers what is left."""
    seats = (*people, *(Seat(key, computer=True) for key in computers))[:MOST_BOXES]
    shoe = Shoe.shuffle(rules, new_secret())
    return FriendsTable(rules, length, shoe, seats, host, watchers=tuple(people[MOST_BOXES:]))


def sit(table: FriendsTable, key: str) -> FriendsTable:
    """A newcomer, or someone who had stood up and still has their chips."""
    table.check_open()
    wanting = replace(table.anyone(key) or Seat(key), plan=Plan.PLAY, missed=0)
    if table.seat(key):
        return table.put(wanting)
    others = (each for each in table.watchers if each.key != key)
    return seated(replace(table, watchers=(*others, wanting)))


def stir(table: FriendsTable, key: str) -> FriendsTable:
    """Any button shows that its owner is there."""
    seat = table.seat(key)
    return table.put(replace(seat, missed=0)) if seat and seat.missed else table


def leave(table: FriendsTable, key: str, plan: Plan = Plan.WATCH) -> FriendsTable:
    """A hand in play is played out first: by its owner, or at once if they are to `GO`."""
    if (seat := table.anyone(key)) is None:
        return table
    missed = AWAY_AFTER if plan is Plan.GO else seat.missed
    table = table.put(replace(seat, plan=plan, missed=missed, bet=0, tapped=()))
    return table if table.over else seated(table)  # The final standings stay as they were.


def walk_off(table: FriendsTable, key: str) -> FriendsTable:
    """Leave at once, so a hand in play stands. A tournament keeps the seat, as away."""
    seat = table.playing(key)
    table = table.put(replace(seat, missed=AWAY_AFTER, bet=0, tapped=()))
    return table if table.seats_closed else leave(table, key)


def seated(table: FriendsTable) -> FriendsTable:
    """With those gone who are free to go, and those seated who can be."""
    for seat in table.seats:
        if seat.plan is not Plan.PLAY and not (
            table.in_play and table.box_of(seat.key) is not None
        ):
            table = _stood_up(table, seat)
    table = replace(table, watchers=tuple(w for w in table.watchers if w.plan is not Plan.GO))
    for watcher in () if table.seats_closed or table.closed else table.watchers:
        if watcher.plan is Plan.PLAY:
            table = _sat_down(table, watcher)
    return table


def _seat_to_take(table: FriendsTable) -> Seat | None:
    """Of a full table: a computer's, or else that of someone away."""
    computers = (seat for seat in reversed(table.seats) if seat.computer)
    return next(computers, None) or next((seat for seat in table.seats if seat.away), None)


def has_room(table: FriendsTable) -> bool:
    """Whether a newcomer would play the next round."""
    spare = MOST_BOXES - sum(not seat.away for seat in table.people)
    return not table.seats_closed and spare > sum(w.plan is Plan.PLAY for w in table.watchers)


def _stood_up(table: FriendsTable, seat: Seat) -> FriendsTable:
    if table.seats_closed and seat.plan is Plan.WATCH:
        return table.put(replace(seat, plan=Plan.PLAY, missed=AWAY_AFTER))
    place = table.seats.index(seat)
    return replace(
        table,
        seats=table.seats[:place] + table.seats[place + 1 :],
        watchers=(*table.watchers, seat),
        first=table.first - (place < table.first),
    )


def _sat_down(table: FriendsTable, newcomer: Seat) -> FriendsTable:
    watchers = tuple(each for each in table.watchers if each.key != newcomer.key)
    if len(table.seats) < MOST_BOXES:
        return replace(table, seats=(*table.seats, newcomer), watchers=watchers)
    if table.in_play or (taken := _seat_to_take(table)) is None:
        return table
    seats = tuple(newcomer if seat is taken else seat for seat in table.seats)
    displaced = () if taken.computer else (replace(taken, plan=Plan.WATCH),)
    return replace(table, seats=seats, watchers=(*watchers, *displaced))
