from django.db import models

from game.engine.amounts import Amount
from game.records.fields import AmountField
from game.records.models import Game, Player


class GradedRound(models.Model):
    """A round's grades, and the game's running totals, so that any stretch of it is two rows.

    `balance` is from after the round. `marks` holds a `Mark` for each move, `totals` a `Totals`.
    """

    game = models.ForeignKey(Game, models.CASCADE, related_name="graded", db_index=False)
    number = models.PositiveIntegerField()
    played_at = models.DateTimeField()
    opens_sitting = models.BooleanField()
    balance = AmountField[Amount]()
    marks = models.JSONField()
    totals = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="one_grade_a_round")]
        indexes = [models.Index(fields=["game", "opens_sitting", "number"], name="sittings")]

    def __str__(self) -> str:
        return f"grades of round {self.number} of game {self.game_id}"


class Mistake(models.Model):
    """`step` counts the round's moves from 0. `cost` is in hundredths of a point or chip."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="mistakes", db_index=False)
    number = models.PositiveIntegerField()
    step = models.PositiveSmallIntegerField()
    cost = models.BigIntegerField()

    class Meta:
        indexes = [models.Index(fields=["game", "-cost", "number", "step"], name="costliest")]

    def __str__(self) -> str:
        return f"mistake in round {self.number} of game {self.game_id}"


class Skill(models.Model):
    """How well a player knows one cell of one rule set's chart.

    `recent` has the cost per bet of their last few answers, 0 for a right one. `missed` is the
    hand that they got wrong, until they have put it right. `memory` is the scheduler's card.
    """

    player = models.ForeignKey(Player, models.CASCADE, related_name="skills", db_index=False)
    rules = models.CharField(max_length=255)
    cell = models.CharField(max_length=16)
    recent = models.JSONField(default=list)
    missed = models.TextField(default="")
    memory = models.JSONField(null=True)
    drilled = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "rules", "cell"], name="one_skill_a_cell")
        ]

    def __str__(self) -> str:
        return f"{self.cell} of player {self.player_id}"


class Tally(models.Model):
    """Up to twenty answers in a row, all on one day: a point on the line of accuracy."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="tallies", db_index=False)
    rules = models.CharField(max_length=255)
    day = models.DateField()
    answers = models.PositiveSmallIntegerField(default=0)
    right = models.PositiveSmallIntegerField(default=0)

    class Meta:
        indexes = [models.Index(fields=["player", "rules", "day"], name="tallies_by_day")]

    def __str__(self) -> str:
        return f"{self.right} of {self.answers} right on {self.day}"
