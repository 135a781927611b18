"""What a sitting deals, and when it ends. A free drill, a lesson and the exam are each one."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import islice
from random import Random
from typing import Any
from urllib.parse import urlencode

from game.advice.prospects import by_the_chart
from game.coach.drill_hand import DrillHand
from game.coach.models import Sitting, Skill
from game.coach.question import Answer
from game.solver import Solution

# A run of one right answer is broken off at one of these lengths, so that it cannot be foreseen.
LONGEST_RUNS = (2, 3, 3)
MOST_TRIES = 120


@dataclass(frozen=True, slots=True)
class Study:
    """What is known of the player as the next hand is chosen. `answers` are this sitting's."""

    skills: Mapping[str, Skill]
    answers: Sequence[Answer]
    now: datetime
    random: Random


class Activity(ABC):
    """`key` is stored. One that `tells` gives its verdict after each hand, and shows the totals.

    One with a `pass_mark` is passed by so many right answers.
    """

    key: str
    title: str
    template = "practice/practice.html"
    length = 20
    pass_mark = 0
    tells = True
    ends_at_a_miss = False

    def __init__(self, solution: Solution) -> None:
        self.solution = solution
        self.rules = solution.rules

    @property
    @abstractmethod
    def path(self) -> str: ...

    @property
    def fields(self) -> list[tuple[str, str]]:
        return self.rules.params

    def fields_of(self, sitting: Sitting | None) -> list[tuple[str, str]]:
        """An address names its sitting, so that a reload finds the result if a reply was lost."""
        return [*self.fields, *([("sitting", str(sitting.pk))] if sitting else [])]

    def address_of(self, sitting: Sitting | None) -> str:
        return f"{self.path}?{urlencode(self.fields_of(sitting), safe=',:')}"

    @abstractmethod
    def hands(self, study: Study) -> Iterator[DrillHand]:
        """Those that it could deal next, the most wanted first."""

    def is_over(self, answers: Sequence[Answer]) -> bool:
        return len(answers) >= self.length or (self.ends_at_a_miss and not answers[-1].right)

    def is_passed(self, answers: Sequence[Answer]) -> bool:
        return 0 < self.pass_mark <= sum(answer.right for answer in answers)

    def teaches(self, sentence: str) -> bool:
        """Whether getting it right is news, and not revision."""
        return True

    def ending(self, sitting: Sitting) -> dict[str, Any]:
        """What its own template needs for the end of a sitting."""
        return {}

    def next_hand(self, study: Study) -> DrillHand | None:
        longest = study.random.choice(LONGEST_RUNS)
        recent = [answer.best for answer in study.answers[-longest:]]
        first = None
        for hand in islice(self.hands(study), MOST_TRIES):
            right = by_the_chart(self.solution, hand.round(self.rules).decision)
            if recent.count(right) < longest:
                return hand
            first = first or hand
        return first
