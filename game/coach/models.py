from django.db import models
from django.utils import timezone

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


class Mistake(models.Model):
    """`step` counts the player's own moves from 0. `cost` is in hundredths of a point or chip."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="mistakes", db_index=False)
    number = models.PositiveIntegerField()
    step = models.PositiveSmallIntegerField()
    cost = models.BigIntegerField()

    class Meta:
        indexes = [models.Index(fields=["game", "-cost", "number", "step"], name="costliest")]


class Skill(models.Model):
    """How well a player knows one cell of one rule set's chart.

    `recent` has the cost per bet of their last few answers, 0 for a right one. `missed` has the
    hands that they got wrong, parted by spaces, until each is put right. `memory` is the
    scheduler's card.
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


class Tally(models.Model):
    """Up to twenty answers in a row, all on one day: a point on the line of accuracy."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="tallies", db_index=False)
    rules = models.CharField(max_length=255)
    day = models.DateField()
    answers = models.PositiveSmallIntegerField(default=0)
    right = models.PositiveSmallIntegerField(default=0)

    class Meta:
        indexes = [models.Index(fields=["player", "rules", "day"], name="tallies_by_day")]


class Sitting(models.Model):
    """Some twenty hands of a drill or a lesson, or an exam. `answers` holds an `Answer` for each.

    `clock` is the seconds allowed for a hand, or 0.
    """

    player = models.ForeignKey(Player, models.CASCADE, related_name="sittings", db_index=False)
    rules = models.CharField(max_length=255)
    activity = models.CharField(max_length=40)
    clock = models.PositiveSmallIntegerField(default=0)
    answers = models.JSONField(default=list)
    moved_at = models.DateTimeField()
    ended = models.BooleanField(default=False)
    passed = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["player", "rules", "activity"], name="sittings_by_rules")]


class Milestone(models.Model):
    """A step of the path that is done once for all rules, and leaves no sitting behind."""

    class Name(models.TextChoices):
        FIRST_MINUTES = "first-minutes"
        TRIP = "trip"

    player = models.ForeignKey(Player, models.CASCADE, related_name="milestones", db_index=False)
    name = models.CharField(max_length=16, choices=Name)
    reached_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "name"], name="one_milestone")]


class Rehearsal(models.Model):
    """One visit to the make-believe casino, or the `test` that stands for it.

    `signs` has each table's rules and minimum, and `table` says which was chosen. `answers` has
    all that was tried at each question, and `rounds` each round's cards, moves and side bet.
    """

    player = models.ForeignKey(Player, models.CASCADE, related_name="rehearsals")
    test = models.BooleanField(default=False)
    signs = models.JSONField()
    table = models.PositiveSmallIntegerField(null=True)
    step = models.CharField(max_length=16)
    answers = models.JSONField(default=dict)
    rounds = models.JSONField(default=list)
    revision = models.PositiveIntegerField(default=0)
    moved_at = models.DateTimeField(default=timezone.now)
    ended = models.BooleanField(default=False)
    passed = models.BooleanField(default=False)


class CountRun(models.Model):
    """One go at a counting drill, which its `seed` and `setting` fix.

    `marks` has what was right and wrong, by question. `seconds` is a timed deck's pace.
    """

    player = models.ForeignKey(Player, models.CASCADE, related_name="count_runs", db_index=False)
    drill = models.CharField(max_length=8)
    seed = models.CharField(max_length=64)
    setting = models.JSONField(default=dict)
    marks = models.JSONField(default=dict)
    asked = models.PositiveSmallIntegerField(default=0)
    right = models.PositiveSmallIntegerField(default=0)
    seconds = models.PositiveSmallIntegerField(null=True)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "drill", "seed"], name="one_run_a_seed")
        ]


def lock_player(player_id: int) -> bool:
    """Hold off other writers of this player's grades and practice. False if they are gone."""
    return bool(Player.objects.filter(pk=player_id).select_for_update(no_key=True).values("pk"))
