"""All that the coach holds on a player: merged at sign-in, forgotten, and exported."""

from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef

from game.coach import memory
from game.coach.course.rehearsal.visit import Visit
from game.coach.models import (
    CountRun,
    GradedRound,
    Milestone,
    Mistake,
    Rehearsal,
    Sitting,
    Skill,
    Tally,
    lock_player,
)
from game.coach.question import answers_of
from game.engine.amounts import as_json

_OF_A_PLAYER = (Skill, Tally, Sitting, Milestone, Rehearsal, CountRun)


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
    reached = Milestone.objects.filter(player=account_player_id).values("name")
    Milestone.objects.filter(name__in=reached, player=guest_player_id).delete()
    for model in _OF_A_PLAYER:
        model.objects.filter(player=guest_player_id).update(player=account_player_id)


@transaction.atomic
def forget(player_id: int) -> None:
    lock_player(player_id)
    for model in _OF_A_PLAYER:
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
        "milestones": {
            each.name: each.reached_at.isoformat()
            for each in Milestone.objects.filter(player=player_id).order_by("pk")
        },
        "rehearsals": [
            _rehearsal(each) for each in Rehearsal.objects.filter(player=player_id).order_by("pk")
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


def _rehearsal(row: Rehearsal) -> dict[str, Any]:
    """A round in play is left out, with the cards that nobody has seen."""
    visit = Visit(row)
    sign = visit.sign if row.table is not None else None
    return {
        "test": row.test,
        "last_answer_at": row.moved_at.isoformat(),
        "ended": row.ended,
        "passed": row.passed,
        "rules": sign and sign.rules.stored,
        "bet": sign and sign.minimum,
        "answers": row.answers,
        "rounds": [
            {"cards": state.cards, "all_moves": state.moves, "net": as_json(state.net)}
            for *_, state in visit.played
            if state.finished
        ],
    }
