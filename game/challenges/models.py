from django.db import models
from django.utils import timezone

from game.engine.rules import Rules, from_query
from game.records.models import Player
from game.responses import address


class Hands(models.TextChoices):
    PICKED = "picked", "Picked, easy to tricky"
    HARD = "hard", "Hard totals"
    SOFT = "soft", "Soft hands"
    PAIRS = "pairs", "Pairs"
    ANY = "any", "As they come"


class Challenge(models.Model):
    """A daily has a `day`, and any other a `code`.

    One played `together` is at a `round` (0 is the lobby), which is `revealed` once it is over.
    Its `leader` has taken over from a maker who had gone. `version` rises with any news.
    """

    code = models.CharField(max_length=12, unique=True, null=True)  # noqa: DJ001
    day = models.DateField(unique=True, null=True)
    rules = models.CharField(max_length=255)
    length = models.PositiveSmallIntegerField()
    hands = models.CharField(max_length=6, choices=Hands)
    together = models.BooleanField(default=False)
    maker = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    leader = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    rematch = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    closed = models.BooleanField(default=False)
    round = models.PositiveSmallIntegerField(default=0)
    revealed = models.BooleanField(default=False)
    version = models.PositiveIntegerField(default=0)
    made_at = models.DateTimeField(default=timezone.now)
    moved_on_at = models.DateTimeField(default=timezone.now)
    active_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"challenge {self.day or self.pk}"

    @property
    def rule_set(self) -> Rules:
        return from_query(self.rules)

    @property
    def path(self) -> str:
        if self.day:
            return address("challenges:day", self.day.isoformat())
        return address("challenges:challenge", str(self.code))

    def round_path(self, number: int) -> str:
        if self.day:
            return address("challenges:day_round", self.day.isoformat(), number)
        return address("challenges:round", str(self.code), number)

    @property
    def is_over(self) -> bool:
        return self.closed or (self.revealed and self.round == self.length)


class Deal(models.Model):
    """One round's whole shoe, in order. It is no `records.Shoe`, which has one owner."""

    challenge = models.ForeignKey(Challenge, models.CASCADE, related_name="deals", db_index=False)
    number = models.PositiveSmallIntegerField()
    cards = models.TextField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["challenge", "number"], name="one_deal_a_round")
        ]

    def __str__(self) -> str:
        return f"deal {self.number} of challenge {self.challenge_id}"


class Attempt(models.Model):
    """One player's go. `rounds` holds a `Played` under the number of each round that was begun.

    `finished` is the last round played to its end, and `stirred` the last with a sign of life.
    `marks` has a 1 or a 0 for each round, once all are played. A daily finished `on_its_day`
    counts for the streak. A player who was `removed` keeps a nameless row, and cannot join again.
    """

    challenge = models.ForeignKey(
        Challenge, models.CASCADE, related_name="attempts", db_index=False
    )
    player = models.ForeignKey(Player, models.CASCADE, related_name="attempts")
    name = models.CharField(max_length=24, default="")
    browser = models.CharField(max_length=16, default="")
    joined_at = models.DateTimeField(default=timezone.now)
    rounds = models.JSONField(default=dict)
    finished = models.PositiveSmallIntegerField(default=0)
    stirred = models.PositiveSmallIntegerField(default=0)
    marks = models.CharField(max_length=20, default="")
    on_its_day = models.BooleanField(default=False)
    removed = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["challenge", "player"], name="one_attempt_a_player")
        ]

    def __str__(self) -> str:
        return f"attempt of player {self.player_id} at challenge {self.challenge_id}"

    @property
    def final_score(self) -> int:
        return self.marks.count("1")
