"""Who has come to a table. The caller has locked it."""

from django.utils import timezone

from game.engine.errors import GameError, quoted
from game.engine.friends_table import seating
from game.engine.friends_table.seat import Plan
from game.friends.joining import MOST_TOGETHER, namesake, taken, was_sent_twice
from game.friends.names import name_key
from game.friends.tables import keeping
from game.friends.tables.models import Friend, Table


def refusal(table: Table) -> str:
    """Why nobody more can come, even to watch; blank if they can."""
    if table.closed:
        return "This table is closed."
    if table.alone:
        return "This is someone’s own tournament against computers."
    if table.finished:
        return "This tournament has been played to its end."
    if sum(not each.removed for each in table.everyone) >= MOST_TOGETHER:
        return f"This table is full: it takes {MOST_TOGETHER} people, those who watch included."
    return ""


def fit_for_the_felt(name: str) -> str:
    if name_key(name) in ("you", "dealer"):
        raise GameError(f"The felt already has a box called {quoted(name)}. Choose another name.")
    return name


def entry_for(table: Table, name: str, browser: str) -> Friend:
    """Raises unless the name can join."""
    twin = namesake(table.everyone, fit_for_the_felt(name))
    if twin and not twin.last_form and was_sent_twice(twin, browser):
        return twin
    if reason := refusal(table):
        raise GameError(reason)
    computers = (seat.key for seat in table.state.seats if seat.computer)
    if twin or name_key(name) in map(name_key, computers):
        raise taken(twin.name if twin else name)
    return Friend(table=table, name=name, browser=browser)


def join(table: Table, friend: Friend, player_id: int) -> None:
    friend.player_id = player_id
    friend.save()
    table.active_at = timezone.now()
    keeping.leave_to_next(table, seating.sit(table.state, friend.key))


def remove(table: Table, friend: Friend) -> None:
    Friend.objects.filter(pk=friend.pk).update(removed=True, name="", reaction="")
    see_off(table, friend)


def see_off(table: Table, friend: Friend) -> None:
    keeping.leave_to_next(table, seating.leave(table.state, friend.key, Plan.GO))


def last_name(player_id: int | None) -> str:
    """What they were called at their last table, to save typing it again."""
    named = Friend.objects.filter(player=player_id, table__alone=False).exclude(name="")
    return (player_id and named.order_by("pk").values_list("name", flat=True).last()) or ""
