"""All that tables hold on a player: at sign-in and sign-out, forgotten, and exported."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Q

from game.display.json_round import hands_as_json
from game.engine.amounts import as_json
from game.engine.friends_table import seating
from game.engine.friends_table.seat import Plan
from game.friends.news import is_quiet
from game.friends.rooms import lock_all
from game.friends.tables import joining, keeping
from game.friends.tables.models import Friend, Table
from game.friends.tables.stored import replayed

Row = dict[str, Any]

BATCH = 500

_OPEN = {"closed": False, "finished": False}


def merge(guest_id: int, account_id: int) -> None:
    # With those that `sign_in` will want, so that all are locked in one order.
    for table in lock_all(Table.objects.filter(_theirs(guest_id) | _left_by(account_id))):
        brought, own = table.friend(guest_id), table.friend(account_id)
        if brought and own:
            _keep_one(table, brought, own)
        keeping.announce(table)
    Friend.objects.filter(player=guest_id).update(player=account_id)
    Table.objects.filter(maker=guest_id).update(maker=account_id)


def sign_out(player_id: int) -> None:
    """Nobody is left to play their seats, so they stand up."""
    for table in lock_all(Table.objects.filter(_theirs(player_id), **_OPEN)):
        seat = table.state.anyone(table.key_of(player_id))
        if seat and seat.plan is Plan.PLAY and not seat.away:
            table.friends.filter(player=player_id).update(signed_out=True)
            keeping.leave_to_next(table, seating.leave(table.state, seat.key))


def sign_in(player_id: int) -> None:
    """They sit down again, where the table is still being played at."""
    for table in lock_all(Table.objects.filter(_left_by(player_id), **_OPEN)):
        if (key := table.key_of(player_id)) and not is_quiet(table.active_at):
            keeping.leave_to_next(table, seating.sit(table.state, key))
    Friend.objects.filter(player=player_id, signed_out=True).update(signed_out=False)


def reset(player_id: int) -> None:
    """A maker can still manage their tables, and a player who was removed stays out."""
    for table in lock_all(Table.objects.filter(_theirs(player_id))):
        if friend := table.admitted(player_id):
            joining.see_off(table, friend)
            friend.delete()


def forget(player_id: int) -> None:
    """The others keep their table, without this player's name in its rounds."""
    reset(player_id)
    Friend.objects.filter(player=player_id).delete()
    Table.objects.filter(maker=player_id).update(maker=None)


def exported(player_id: int | None) -> list[Row]:
    """With no one else's name."""
    return [
        {
            "code": friend.table.code,
            "made_by_you": friend.table.is_made_by(player_id),
            "name": friend.name or None,
            "joined_at": friend.joined_at,
            "rules": friend.table.rules,
            "length": friend.table.length or None,
            "finished": friend.table.state.over,
            "chips": as_json(seat.chips) if seat else None,
            "reloads": seat.reloads if seat else 0,
        }
        for friend in _entries(player_id)
        for seat in [friend.table.state.anyone(friend.key)]
    ]


def exported_rounds(player_id: int | None) -> Iterator[Row]:
    """A batch at a time, with no cursor held open."""
    for friend in _entries(player_id):
        table = friend.table
        theirs = table.rounds.filter(boxes__contains=f" {friend.key}/").order_by("number")
        for done in range(0, table.state.played, BATCH):
            for row in theirs.filter(number__range=(done + 1, done + BATCH)):
                state = replayed(table.rule_set, row.spelled).seen_by(friend.key)
                yield {
                    "table": table.code,
                    "number": row.number,
                    "played_at": row.played_at,
                    "balance": as_json(state.balance),
                    "bet": sum(state.own_bets),
                    "insurance": as_json(state.insurance),
                    "moves": state.own_moves,
                    "hands": hands_as_json(state.rules, state.own_hands, boxed=False),
                    "dealer": state.dealer,
                    "net": as_json(state.net),
                }


def _entries(player_id: int | None) -> list[Friend]:
    return list(Friend.objects.filter(player=player_id).select_related("table").order_by("pk"))


def _theirs(player_id: int) -> Q:
    return Q(pk__in=Friend.objects.filter(player=player_id).values("table")) | Q(maker=player_id)


def _left_by(player_id: int) -> Q:
    return Q(pk__in=Friend.objects.filter(player=player_id, signed_out=True).values("table"))


def _keep_one(table: Table, *pair: Friend) -> None:
    """A removal stands, unless it would shut out the maker. Or else the one in play does."""
    is_makers = any(table.is_made_by(each.player_id) for each in pair)

    def claim(friend: Friend) -> tuple[bool, bool, bool, int]:
        seat = table.state.seat(friend.key)
        return friend.removed == is_makers, seat is None, bool(seat and seat.away), friend.pk

    _, other = sorted(pair, key=claim)
    joining.see_off(table, other)
    other.delete()
