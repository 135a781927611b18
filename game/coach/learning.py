"""Keep what a player's answers show, whether given in a drill or at the table."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date

from django.db import transaction
from django.utils import timezone

from game.coach import memory
from game.coach.grading import grade
from game.coach.marking import MarkedRound
from game.coach.merging import lock
from game.coach.models import Skill, Tally
from game.coach.position import Position
from game.coach.syllabus import cell_of
from game.engine.moves import Move
from game.engine.rules import Rules
from game.solver import Solution

TALLY_SIZE = 20


def skills_of(player_id: int | None, rules: Rules) -> dict[str, Skill]:
    if player_id is None:
        return {}
    return {each.cell: each for each in Skill.objects.filter(player=player_id, rules=rules.query)}


@transaction.atomic
def learn_from_drill(
    player_id: int, rules: Rules, solution: Solution, position: Position, move: Move, turn: str
) -> bool:
    """Whether it counted. `turn` is how many answers the cell had when the hand was dealt."""
    if not lock(player_id):
        return False
    decision = position.round(rules).decision
    place = {"player_id": player_id, "rules": rules.query, "cell": cell_of(solution, decision)}
    skill = Skill.objects.filter(**place).first() or Skill(**place)
    if turn != str(skill.drilled):
        return False
    graded, now = grade(solution, decision, move), timezone.now()
    skill.drilled += 1
    memory.note(skill, graded.loss)
    if graded.right:
        memory.recall(skill, now)
    else:
        memory.miss(skill, position.query, now)
    skill.save()
    _tally(player_id, rules.query, now.date(), [graded.right])
    return True


def learn_from_table(player_id: int, rounds: list[MarkedRound]) -> None:
    """A miss is scheduled, hint or no hint. Only moves made with no hint count as answers.

    A right move leaves the schedule alone, so that a miss always comes back in a drill.
    """
    known = Skill.objects.filter(player=player_id, rules__in={each.record.rules for each in rounds})
    skills = {(skill.rules, skill.cell): skill for skill in known}
    changed = set()
    answers = defaultdict(list)
    for record, solution, moves in rounds:
        for before, graded, mark in moves:
            if mark.hinted and mark.right:
                continue
            changed.add(key := (record.rules, cell_of(solution, before.decision)))
            if key not in skills:
                skills[key] = Skill(player_id=player_id, rules=key[0], cell=key[1])
            if not mark.hinted:
                memory.note(skills[key], graded.loss)
                answers[record.rules, record.played_at.date()].append(mark.right)
            if not mark.right:
                memory.miss(skills[key], Position.of(before).query, record.played_at)
    Skill.objects.bulk_create(
        (skills[key] for key in changed),
        update_conflicts=True,
        update_fields=["recent", "missed", "memory"],
        unique_fields=["id"],
    )
    for (rules, day), rights in answers.items():
        _tally(player_id, rules, day, rights)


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
