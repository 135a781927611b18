"""The end of a sitting: what was learned, what to look at again, and what is due tomorrow."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from game.coach import memory
from game.coach.answers import Answer
from game.coach.models import Skill
from game.coach.points import point_for, points
from game.solver import Solution


class Ending(NamedTuple):
    right: int
    hands: int
    learned: list[str]
    missed: list[str]
    due: int


def ending(solution: Solution, answers: Sequence[Answer], skills: Mapping[str, Skill]) -> Ending:
    """A sentence is learned by making each of its moves, with no miss of it left standing."""
    made, missed = defaultdict[str, set[str]](set), set[str]()
    decisions = ((answer.decision(solution.rules), answer) for answer in answers)
    latest = {(answer.cell, each.moves): (each, answer) for each, answer in decisions}
    for decision, answer in latest.values():
        if not (point := point_for(solution, decision)):
            continue
        if not answer.right:
            missed.add(point.text)
        elif answer.move == point.move_against(decision.up):
            made[point.text].add(answer.move)
    shown = [each for each in points(solution) if made[each.text] >= each.moves]
    tomorrow = timezone.localdate() + timedelta(days=1)
    scheduled = (memory.due(skill) for skill in skills.values() if skill.memory)
    return Ending(
        sum(answer.right for answer in answers),
        len(answers),
        [point.text for point in shown if point.text not in missed],
        [point.text for point in points(solution) if point.text in missed],
        sum(timezone.localdate(due) <= tomorrow for due in scheduled),
    )
