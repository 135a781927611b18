"""What signing in, resetting and exporting do to a player's practice."""

from typing import Any

from django.db import transaction

from game.coach import memory
from game.coach.models import GradedRound, Mistake, Skill, Tally
from game.records.models import Player


@transaction.atomic
def merge(guest_player_id: int, account_player_id: int) -> None:
    """Give the guest's practice to the account. Grades hang on their game, and move with it."""
    if guest_player_id == account_player_id:
        return
    lock(account_player_id)
    lock(guest_player_id)
    held = {
        (each.rules, each.cell): each for each in Skill.objects.filter(player=account_player_id)
    }
    for brought in Skill.objects.filter(player=guest_player_id):
        if own := held.get((brought.rules, brought.cell)):
            memory.combine(own, brought)
            own.save()
            brought.delete()
    for model in (Skill, Tally):
        model.objects.filter(player=guest_player_id).update(player=account_player_id)


@transaction.atomic
def forget(player_id: int) -> None:
    lock(player_id)
    Skill.objects.filter(player=player_id).delete()
    Tally.objects.filter(player=player_id).delete()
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
                "standing": memory.standing(skill).value,
                "recent_costs_per_bet": skill.recent,
                "missed_hand": skill.missed or None,
                "drill_answers": skill.drilled,
                "schedule": skill.memory,
            }
            for skill in skills
        ],
        "accuracy": [
            tally | {"day": tally["day"].isoformat()}
            for tally in map(dict[str, Any], tallies.values("rules", "day", "answers", "right"))
        ],
    }


def lock(player_id: int) -> bool:
    """Hold off other writers of this player's grades and practice. False if they are gone."""
    return bool(Player.objects.filter(pk=player_id).select_for_update().values_list("pk"))
