"""Carry a table on and save it, with its history. There is no process for this but requests.

Whoever changes a table has locked its row, and got the solution before that.
"""

from dataclasses import replace

from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone

from game.advice.solution_cache import solution_for
from game.engine.amounts import halves
from game.engine.friends_table import dealing
from game.engine.friends_table.table import FriendsTable
from game.friends.rooms import PATIENCE_IN_THE_LOBBY, SIGN_LASTS
from game.friends.tables.models import PlayedRound, Table
from game.friends.tables.stored import Spelled, stored
from game.solver import Solution

AT_ONCE = 0.0


def now() -> float:
    return timezone.now().timestamp()


def is_due(due: float | None) -> bool:
    return due is not None and due <= now()


def seconds_until(due: float) -> float:
    return round(max(due - now(), 0), 1)


def current(request: HttpRequest, table: Table, player_id: int | None = None) -> Table:
    """With any deadline applied. It takes the lock only for that, or for a sign of the host."""
    if not (is_due(table.due) or _is_fresh_sign(table, player_id)):
        return table
    solution = solution_for(table.rule_set, request)
    with transaction.atomic():
        return caught_up(table, solution, player_id)


def caught_up(table: Table, solution: Solution, player_id: int | None) -> Table:
    """Locked, read afresh and carried on to now."""
    table = table.locked()
    state, signed = table.state, _is_fresh_sign(table, player_id)
    if signed:
        table.led_at = timezone.now()
    if signed or is_due(table.due):
        gone = state.host_gone if state.number else is_due(_patience_ends(table))
        carry_on(table, replace(state, host_gone=gone), solution)
    return table


def carry_on(table: Table, after: FriendsTable, solution: Solution) -> None:
    after = dealing.go_on(after, now(), solution.chart_move)
    _keep(table, after, _patience_ends(table) if after.waits_for_host else after.due)


def leave_to_next(table: Table, after: FriendsTable) -> None:
    """For a change made where the solver cannot be asked. The next request carries it on."""
    _keep(table, after, AT_ONCE, news=True)


def announce(table: Table) -> None:
    """For news that is not in its state."""
    _keep(table, table.state, table.due, news=True)


def _keep(table: Table, after: FriendsTable, due: float | None, *, news: bool = False) -> None:
    before = table.state
    if after.round and after.played > before.played:
        PlayedRound.objects.create(
            table=table,
            number=after.played,
            nets=list(map(halves, dealing.nets(after.round).values())),
            shoe=before.shoe.fingerprint,
            place=before.shoe.dealt,
            **Spelled.of(after.round, after.how)._asdict(),
        )
    if after.retired != before.retired:
        table.shoes.create(secret=after.retired)
    if news or _as_others_see(after) != _as_others_see(before):
        table.version += 1
    table.state, table.saved, table.due = after, stored(after), due
    table.closed, table.finished = after.closed, after.finished
    changing = "saved due closed finished version active_at led_at hints rematch"
    table.save(update_fields=changing.split())


def _as_others_see(state: FriendsTable) -> FriendsTable:
    """Tapping chips and taking a hint are no news."""
    seats = tuple(replace(seat, tapped=(), missed=seat.away) for seat in state.seats)
    return replace(state, seats=seats, hinted=False)


def _patience_ends(table: Table) -> float:
    return (table.led_at + PATIENCE_IN_THE_LOBBY).timestamp()


def _is_fresh_sign(table: Table, player_id: int | None) -> bool:
    if player_id is None or table.state.number or table.closed:
        return False
    return (
        table.key_of(player_id) == table.state.host and timezone.now() - table.led_at > SIGN_LASTS
    )
