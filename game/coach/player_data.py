"""All that the coach holds on a player: merged at sign-in, forgotten, and exported."""

from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef

from game.coach import memory
from game.coach.models import CountRun, GradedRound, Mistake, Sitting, Skill, Tally, lock_player
from game.coach.question import answers_of


@transaction.atomic
def merge(guest_player_id: int, account_player_id: int) -> None:
    """Give the guest's practice to the account. Grades hang on their game, and move with it."""
    if guest_player_id == account_player_id:
        return
    lock_player(account_player_id)
    lock_player(guest_player_id)
    held = {
        (each.rules, each.cell): each for each in Skill.objects.filter(player=account_player_id)
    }
    for brought in Skill.objects.filter(player=guest_player_id):
        if own := held.get((brought.rules, brought.cell)):
            memory.combine(own, brought)
            own.save()
            brought.delete()
    same = CountRun.objects.filter(
        player=account_player_id, drill=OuterRef("drill"), seed=OuterRef("seed")
    )
    CountRun.objects.filter(Exists(same), player=guest_player_id).delete()
    for model in (Skill, Tally, Sitting, CountRun):
        model.objects.filter(player=guest_player_id).update(player=account_player_id)


@transaction.atomic
def forget(player_id: int) -> None:
    lock_player(player_id)
    for model in (Skill, Tally, Sitting, CountRun):
        model.objects.filter(player=player_id).delete()
    Mistake.objects.filter(game__player=player_id).delete()
    GradedRound.objects.filter(game__player=player_id).delete()


def exported(player_id: int) -> dict[str, Any]:
    """Grades are left out: they are worked out from the rounds, which the export holds."""
    skills = Skill.objects.filter(player=player_id).order_by("rules", "cell")
    tallies = Tally.objects.filter(player=player_id).order_by("day", "pk")
    return {
        "cells": [
            {
                "rules": skill.rules,
                "cell": skill.cell,
                "standing": "mastered" if memory.is_mastered(skill) else "shaky",
                "recent_costs_per_bet": skill.recent,
                "stage": memory.stage(skill).value,
                "missed_hand": next(iter(memory.missed_hands(skill)), None),
                "missed_hands": memory.missed_hands(skill),
                "drill_answers": skill.drilled,
                "schedule": skill.memory,
            }
            for skill in skills
        ],
        "accuracy": [
            tally | {"day": tally["day"].isoformat()}
            for tally in map(dict[str, Any], tallies.values("rules", "day", "answers", "right"))
        ],
        "sittings": [
            {
                "rules": sitting.rules,
                "programme": sitting.activity,
                "last_answer_at": sitting.moved_at.isoformat(),
                "ended": sitting.ended,
                "passed": sitting.passed,
                "answers": [answer._asdict() for answer in answers_of(sitting)],
            }
            for sitting in Sitting.objects.filter(player=player_id).order_by("pk")
        ],
        "counting": [
            {
                "drill": run.drill,
                "ended_at": run.ended_at and run.ended_at.isoformat(),
                "asked": run.asked,
                "right": run.right,
                "seconds": run.seconds,
                "marks": run.marks,
            }
            for run in CountRun.objects.filter(player=player_id).order_by("pk")
        ],
    }
