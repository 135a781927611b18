import uuid

from django.conf import settings
from django.db import models
from django.utils import timezone

from game.engine import round as rounds
from game.engine.amounts import Amount
from game.engine.boxes import Box, from_spelling
from game.engine.cards import Card
from game.engine.game_types import GameType
from game.engine.moves import Move
from game.engine.replay import own_turns, steps
from game.engine.rules import Rules, from_query
from game.records.fields import AmountField

GAME_TYPES = [(each.value, each.value) for each in GameType]


class Player(models.Model):
    """One row for guest and account alike. A guest's session points here, and holds the saves."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, null=True)
    saves = models.TextField(default="")
    created_at = models.DateTimeField(default=timezone.now)


class Game(models.Model):
    """`rules` are those it began with. `finished` means played to its end, not left for another."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    player = models.ForeignKey(Player, models.CASCADE, related_name="games", db_index=False)
    type = models.CharField(max_length=6, choices=GAME_TYPES)
    rules = models.CharField(max_length=255)
    started_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True)
    finished = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(fields=["player", "started_at"]),
            models.Index(fields=["player", "ended_at", "started_at"]),
        ]


class Shoe(models.Model):
    """The secret is written with `retired_at`. An older row has it sooner, and must not show it.

    `relative` is the key of the game that it was dealt for, and blank for blackjack.
    """

    fingerprint = models.CharField(primary_key=True, max_length=64)
    game = models.ForeignKey(Game, models.CASCADE, related_name="shoes")
    decks = models.PositiveSmallIntegerField()
    relative = models.CharField(max_length=16, default="", db_default="")
    secret = models.CharField(max_length=64)
    phrase = models.TextField(default="")
    retired_at = models.DateTimeField(null=True)

    @property
    def rules(self) -> Rules:
        """Some that deal such a shoe."""
        return from_query(f"rules={self.relative}&decks={self.decks}")


class Round(models.Model):
    """A finished round. `balance` is from before the bets, `place` the cards dealt before it.

    `bet` sums the player's opening bets. `boxes` is blank where that is all there was: one box.
    `cards` and `moves` are the whole table's. `hinted` and `counted` have a `move_bit` for each
    move of the player's: whether a hint was showing, and whether counting was on.
    """

    game = models.ForeignKey(Game, models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveIntegerField()
    shoe = models.ForeignKey(Shoe, models.CASCADE, related_name="rounds")
    place = models.PositiveSmallIntegerField()
    rules = models.CharField(max_length=255)
    balance = AmountField[Amount]()
    bet = AmountField[Amount]()
    boxes = models.TextField(default="", db_default="")
    cards = models.TextField()
    moves = models.TextField()
    hinted = models.BigIntegerField(default=0)
    counted = models.BigIntegerField(default=0)
    forfeited = models.BooleanField(default=False)
    net = AmountField[Amount]()
    played_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="one_round_a_number")
        ]

    @property
    def card_list(self) -> tuple[Card, ...]:
        return tuple(self.cards.split(","))

    @property
    def move_list(self) -> tuple[Move, ...]:
        return tuple(Move(move) for move in self.moves.split(",") if move)

    def steps(self) -> list[rounds.Round]:
        """The round as dealt and after each move. A forfeited one stops unfinished."""
        rules, boxes = from_query(self.rules), from_spelling(self.boxes) or (Box(int(self.bet)),)
        return list(steps(rules, boxes, self.balance, self.card_list, self.move_list))

    def turns(self) -> list[tuple[rounds.Round, Move]]:
        return own_turns(self.steps())


def move_bit(state: rounds.Round) -> int:
    """That of the move which the player is about to make. Any past the sixtieth share the last."""
    return 1 << min(len(state.own_moves), 60)


def settled(last: rounds.Round) -> rounds.Round:
    """A kept round that stops before its end was given up."""
    return last if last.finished else last.forfeit()


class Reload(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="reloads")
    after_round = models.PositiveIntegerField()
    amount = AmountField[Amount]()
    at = models.DateTimeField(default=timezone.now)


class Record(models.Model):
    """`table` is "chips", or for the points game the key of a rule set ("vegas", "custom")."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="records", db_index=False)
    table = models.CharField(max_length=16)
    best_total = AmountField[Amount | None](null=True)
    most_held = AmountField[Amount]()
    longest_streak = models.PositiveIntegerField(default=0)
    games = models.PositiveIntegerField(default=0)
    rounds = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)
    pushes = models.PositiveIntegerField(default=0)
    losses = models.PositiveIntegerField(default=0)
    blackjacks = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "table"], name="one_record_a_table")
        ]
