"""What a challenge and a table have in common: a room with a code, and an entry for each player.

Locks go in one order: session, account, challenges by id, tables by id, and then their entries.
"""

from datetime import datetime, timedelta
from typing import Self, TypeVar, cast

from django.db import models
from django.utils import timezone

from game import sql
from game.engine.rules import Rules, from_query
from game.friends import codes, names
from game.records.models import Player

IDLE_LIFE = timedelta(days=90)
# After this long with no sign of the maker, anyone may start.
# A page in a hidden tab may be let give one only once a minute.
PATIENCE_IN_THE_LOBBY = timedelta(minutes=2)
SIGN_LASTS = timedelta(seconds=10)

AnyRoom = TypeVar("AnyRoom", bound="Room")


class Room(models.Model):
    """`version` rises with any news. It was last moved on, or its maker last seen, at `led_at`."""

    code = models.CharField(max_length=codes.LENGTH, unique=True, null=True)  # noqa: DJ001
    rules = models.CharField(max_length=255)
    maker = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    rematch = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    closed = models.BooleanField(default=False)
    version = models.PositiveIntegerField(default=0)
    made_at = models.DateTimeField(default=timezone.now)
    led_at = models.DateTimeField(default=timezone.now)
    active_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True

    @property
    def rule_set(self) -> Rules:
        return from_query(self.rules)

    @property
    def path(self) -> str:
        raise NotImplementedError

    @property
    def latest(self) -> Self:
        """The last of its rematches, or itself."""
        room = self
        while room.rematch:
            room = cast(Self, room.rematch)
        return room

    def is_made_by(self, player_id: int | None) -> bool:
        return player_id is not None and player_id == self.maker_id

    @classmethod
    def by_code(cls, code: str | None, *, lock: bool = False) -> Self | None:
        """The ORM would add a third to a poll, and a seventh to a move."""
        query = f"SELECT * FROM {cls._meta.db_table} WHERE code = %s"
        found = cls._default_manager.raw(sql.locking(query) if lock else query, [code])
        return next(iter(found), None)

    def locked(self) -> Self:
        """Read afresh, inside a transaction."""
        if found := self.by_code(self.code, lock=True):
            return found
        raise self.DoesNotExist

    @classmethod
    def idle(cls, now: datetime) -> models.QuerySet[Self]:
        """A daily has no code, and stays, since any earlier day's can be played."""
        return cls._default_manager.filter(code__isnull=False, active_at__lt=now - IDLE_LIFE)


class Entry(models.Model):
    """One player in one room. One who was `removed` keeps a nameless row, and cannot join again."""

    name = models.CharField(max_length=names.LONGEST, default="")
    browser = models.CharField(max_length=16, default="")
    joined_at = models.DateTimeField(default=timezone.now)
    removed = models.BooleanField(default=False)

    class Meta:
        abstract = True


def lock_all(rooms: models.QuerySet[AnyRoom]) -> list[AnyRoom]:
    """It looks again, as a rematch that it had to wait for has put the player in one more."""
    held: dict[int, AnyRoom] = {}
    while (
        more := rooms.select_for_update(no_key=True).exclude(pk__in=held).order_by("pk").in_bulk()
    ):
        held |= more
    return list(held.values())
