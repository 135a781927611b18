from django.db import models

from game.friends.rooms import Entry, Room
from game.records.models import Player
from game.responses import address


class Hands(models.TextChoices):
    PICKED = "picked", "Picked, easy to tricky"
    HARD = "hard", "Hard totals"
    SOFT = "soft", "Soft hands"
    PAIRS = "pairs", "Pairs"
    ANY = "any", "As they come"


class Challenge(Room):
    """A daily has a `day`, and any other a `code`.

    One played `together` is at a `round` (0 is the lobby), which is `revealed` once it is over.
    Its `leader` stands in for a maker who has gone.
    """

    day = models.DateField(unique=True, null=True)
    length = models.PositiveSmallIntegerField()
    hands = models.CharField(max_length=6, choices=Hands)
    together = models.BooleanField(default=False)
    leader = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    round = models.PositiveSmallIntegerField(default=0)
    revealed = models.BooleanField(default=False)

    @property
    def path(self) -> str:
        if self.day:
            return address("challenges:day", self.day.isoformat())
        return address("challenges:challenge", str(self.code))

    def round_path(self, number: int) -> str:
        if self.day:
            return address("challenges:day_round", self.day.isoformat(), number)
        return address("challenges:round", str(self.code), number)

    def attempt_of(self, player_id: int | None) -> "Attempt | None":
        """The ORM would add a seventh to a move."""
        query = "SELECT * FROM challenges_attempt WHERE challenge_id = %s AND player_id = %s"
        for found in Attempt.objects.raw(query, [self.pk, player_id]) if player_id else ():
            found.challenge = self
            return found
        return None

    @property
    def players(self) -> models.QuerySet["Attempt"]:
        return self.attempts.filter(removed=False, hosts=False).order_by("pk")

    @property
    def is_in_lobby(self) -> bool:
        return self.together and not self.round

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


class Attempt(Entry):
    """One player's go. `rounds` holds a `Played` under the number of each round that was begun.

    `finished` is the last round played to its end, and `stirred` the last with a sign of life.
    `marks` has a 1 or a 0 for each round, once all are played. A maker who `hosts` does not play.

    A daily was begun in a time `zone`, and `in_time` if its day had not ended there. It was
    `finished_elsewhere` if a finished attempt gave way to it at sign-in.
    """

    challenge = models.ForeignKey(
        Challenge, models.CASCADE, related_name="attempts", db_index=False
    )
    player = models.ForeignKey(Player, models.CASCADE, related_name="attempts")
    rounds = models.JSONField(default=dict)
    finished = models.PositiveSmallIntegerField(default=0)
    stirred = models.PositiveSmallIntegerField(default=0)
    marks = models.CharField(max_length=20, default="")
    first_move_at = models.DateTimeField(null=True)
    zone = models.CharField(max_length=64, default="")
    in_time = models.BooleanField(default=False)
    finished_elsewhere = models.BooleanField(default=False)
    hosts = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["challenge", "player"], name="one_attempt_a_player")
        ]

    @property
    def final_score(self) -> int:
        return self.marks.count("1")

    @property
    def rounds_played(self) -> int:
        """Fewer than `finished` for someone who came late to a room, or let a round go by."""
        return sum(result is not None for _, _, result in self.rounds.values())

    @property
    def in_streak(self) -> bool:
        return self.in_time and (self.finished_elsewhere or bool(self.marks))
