"""The end of a sitting: what was learned, what to look at again, and what is due tomorrow."""

from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from game.coach import memory
from game.coach.answers import Answer
from game.coach.models import Skill
from game.coach.points import point_of, points
from game.solver import Solution


class Ending(NamedTuple):
    right: int
    hands: int
    learned: list[str]
    missed: list[str]
    due: int


def ending(solution: Solution, answers: Sequence[Answer], skills: Mapping[str, Skill]) -> Ending:
    """A sentence is learned if each of its hands was right the last time that it was asked."""
    known: dict[str, bool] = {}
    for cell, right in {answer.cell: answer.right for answer in answers}.items():
        if point := point_of(solution, cell):
            known[point.text] = known.get(point.text, True) and right
    known = {point.text: known[point.text] for point in points(solution) if point.text in known}
    tomorrow = timezone.localdate() + timedelta(days=1)
    scheduled = (memory.due(skill) for skill in skills.values() if skill.memory)
    return Ending(
        sum(answer.right for answer in answers),
        len(answers),
        [text for text, right in known.items() if right],
        [text for text, right in known.items() if not right],
        sum(timezone.localdate(due) <= tomorrow for due in scheduled),
    )
