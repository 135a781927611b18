from functools import cached_property

from django.db import models
from django.utils import timezone

from game.engine.friends_table.table import FriendsTable
from game.friends.rooms import Entry, Room
from game.friends.tables.stored import Spelled, restored
from game.records.models import Player
from game.responses import address

NAMELESS = "Someone"


class Names(dict[str, str]):
    """By a seat's key. A computer's key is its name, and whoever has been erased has none."""

    def __missing__(self, key: str) -> str:
        return NAMELESS if key.isdigit() else key


class Table(Room):
    """`saved` is all that changes in play, and `due` when a request must next carry it on.

    A tournament has a `length`. One that is `alone` was started from Play, and invites nobody.
    """

    length = models.PositiveSmallIntegerField(default=0)
    computers = models.PositiveSmallIntegerField(default=0)
    hints = models.BooleanField(default=True)
    alone = models.BooleanField(default=False)
    saved = models.JSONField(default=dict)
    due = models.FloatField(null=True)
    finished = models.BooleanField(default=False)

    @property
    def path(self) -> str:
        return self.page("table")

    def page(self, name: str, query: str = "") -> str:
        return address(f"tables:{name}", str(self.code), query=query)

    @cached_property
    def state(self) -> FriendsTable:
        return restored(self.saved, self.rule_set, self.length, self.closed)

    @property
    def played(self) -> int:
        return self.state.played

    @cached_property
    def everyone(self) -> list["Friend"]:
        """Read once, so not before the table is locked or read."""
        query = "SELECT * FROM tables_friend WHERE table_id = %s ORDER BY id"
        return list(Friend.objects.raw(query, [self.pk]))

    @cached_property
    def names(self) -> Names:
        return Names({friend.key: friend.name for friend in self.everyone if friend.name})

    def friend(self, player_id: int | None) -> "Friend | None":
        return next((each for each in self.everyone if each.player_id == player_id), None)

    def admitted(self, player_id: int | None) -> "Friend | None":
        """None for a passer-by, and for someone who was removed."""
        friend = self.friend(player_id)
        return friend if friend and not friend.removed else None

    def retired_secrets(self, most: int) -> list[str]:
        """The latest first."""
        return list(self.shoes.order_by("-pk").values_list("secret", flat=True)[:most])

    def key_of(self, player_id: int | None) -> str:
        friend = self.admitted(player_id)
        return friend.key if friend else ""


class Friend(Entry):
    """Someone who has come to a table. Their name is kept here alone, so that it can be erased.

    `last_form` is the digest of the last that counted. One who is `signed_out` left by doing so.
    """

    table = models.ForeignKey(Table, models.CASCADE, related_name="friends", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="at_tables")
    last_form = models.CharField(max_length=12, default="")
    signed_out = models.BooleanField(default=False)
    reaction = models.CharField(max_length=12, default="")
    reacted_at = models.FloatField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "player"], name="one_seat_a_player")
        ]

    @property
    def key(self) -> str:
        return str(self.pk)


class PlayedRound(models.Model):
    """`nets` are in halves, by box. `shoe` is a fingerprint, and `place` the cards dealt before."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveIntegerField()
    boxes = models.TextField()
    cards = models.TextField()
    moves = models.TextField()
    how = models.TextField()
    nets = models.JSONField()
    shoe = models.CharField(max_length=64)
    place = models.PositiveSmallIntegerField()
    played_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="one_table_round_a_number")
        ]

    @property
    def spelled(self) -> Spelled:
        return Spelled(self.boxes, self.cards, self.moves, self.how)


class RetiredShoe(models.Model):
    """It is no `records.Shoe`, which has one owner."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="shoes")
    secret = models.CharField(max_length=64)
