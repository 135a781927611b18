"""Keep what a player's answers show, whether given in a drill or at the table."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from game.coach import memory
from game.coach.drill_hand import DrillHand
from game.coach.graded_rounds import MarkedRound
from game.coach.grading import Grade
from game.coach.models import Skill, Tally, lock_player
from game.coach.syllabus import cell_of
from game.engine.round import Round
from game.engine.rules import Rules
from game.solver import Solution

TALLY_SIZE = 20


def skills_of(player_id: int | None, rules: Rules) -> dict[str, Skill]:
    if player_id is None:
        return {}
    return {each.cell: each for each in Skill.objects.filter(player=player_id, rules=rules.stored)}


@transaction.atomic
def learn_from_drill(
    player_id: int, solution: Solution, hand: DrillHand, graded: Grade, revision: str
) -> bool:
    """Whether it counted. `revision` is how many answers the cell had when the hand was dealt."""
    if not lock_player(player_id):
        return False
    rules, now = solution.rules, timezone.now()
    skill = _skill_or_new(player_id, rules, cell_of(solution, hand.round(rules).decision))
    if revision != str(skill.drilled):
        return False
    skill.drilled += 1
    if graded.right or graded.loss:  # A hand that ran out of time has no cost to note.
        memory.note(skill, graded.loss)
    if graded.right:
        memory.recall(skill, hand.query, now)
    else:
        memory.miss(skill, hand.query, now)
    skill.save()
    _tally(player_id, rules.stored, now.date(), [graded.right])
    return True


def note_miss(player_id: int, solution: Solution, state: Round, loss: float) -> None:
    """A mistake made among friends, inside that move's transaction."""
    if state.full:  # No drill can deal a hand that the table was too full to split.
        return
    rules, hand = solution.rules, DrillHand.of(state).without_hole()
    cell = cell_of(solution, hand.round(rules).decision)
    if lock_player(player_id):
        skill = _skill_or_new(player_id, rules, cell)
        memory.note(skill, loss)
        memory.miss(skill, hand.query, timezone.now())
        skill.save()


class Findings(NamedTuple):
    """What some rounds show. `known` is the skills as they were when it was worked out."""

    known: list[tuple[Any, ...]]
    skills: list[Skill]
    answers: dict[tuple[str, date], list[bool]]


def findings_at_table(player_id: int, rounds: list[MarkedRound]) -> Findings:
    """A miss is scheduled, hint or no hint. Only moves made with no hint count as answers.

    A right move leaves the schedule alone, so that a miss always comes back in a drill.
    """
    known = _as_stored(player_id, rounds)
    skills = {(skill.rules, skill.cell): skill for skill in _skills_for(player_id, rounds)}
    changed = set()
    answers = defaultdict(list)
    for record, solution, moves, _ in rounds:
        for before, graded, mark in moves:
            # No drill can deal a hand that the table was too full to split.
            if (mark.hinted and mark.right) or before.full:
                continue
            changed.add(key := (record.rules, cell_of(solution, before.decision)))
            if key not in skills:
                skills[key] = Skill(player_id=player_id, rules=key[0], cell=key[1])
            if not mark.hinted:
                memory.note(skills[key], graded.loss)
                answers[record.rules, record.played_at.date()].append(mark.right)
            if not mark.right:
                memory.miss(skills[key], DrillHand.of(before).query, record.played_at)
    return Findings(known, [skills[key] for key in changed], answers)


def learn_from_table(player_id: int, rounds: list[MarkedRound], findings: Findings) -> None:
    """Under the player's lock. `findings`, worked out before it was taken, make that short."""
    if findings.known != _as_stored(player_id, rounds):
        findings = findings_at_table(player_id, rounds)
    Skill.objects.bulk_create(
        findings.skills,
        update_conflicts=True,
        update_fields=["recent", "missed", "memory"],
        unique_fields=["id"],
    )
    for (rules, day), rights in findings.answers.items():
        _tally(player_id, rules, day, rights)


def _skill_or_new(player_id: int, rules: Rules, cell: str) -> Skill:
    which = {"player_id": player_id, "rules": rules.stored, "cell": cell}
    return next(iter(Skill.objects.filter(**which)), None) or Skill(**which)


def _skills_for(player_id: int, rounds: list[MarkedRound]) -> QuerySet[Skill]:
    return Skill.objects.filter(player=player_id, rules__in={each.record.rules for each in rounds})


def _as_stored(player_id: int, rounds: list[MarkedRound]) -> list[tuple[Any, ...]]:
    return list(_skills_for(player_id, rounds).order_by("pk").values_list())


def _tally(player_id: int, rules: str, day: date, rights: Iterable[bool]) -> None:
    place = {"player_id": player_id, "rules": rules, "day": day}
    tallies = [Tally.objects.filter(**place).order_by("pk").last() or Tally(**place)]
    for right in rights:
        if tallies[-1].answers == TALLY_SIZE:
            tallies.append(Tally(**place))
        tallies[-1].answers += 1
        tallies[-1].right += right
    tallies[0].save()
    Tally.objects.bulk_create(tallies[1:])
