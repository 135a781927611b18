"""How far a player has come in the course. Lessons and the exam are kept for each rule set."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from django.db.models import Max, QuerySet
from django.http import HttpRequest

from game.advice.figures import rough
from game.advice.solution_cache import solution_for
from game.coach.course.lessons import Lesson, lessons, lessons_for
from game.coach.drill_hand import BET
from game.coach.key_points import point_for
from game.coach.models import Milestone, Rehearsal, Sitting
from game.coach.question import Answer, Correction, answers_of
from game.coach.syllabus import syllabus
from game.engine.rules import Rules
from game.responses import address
from game.solver import Solution

# The stored keys of the course's activities, or how they begin.
FIRST_TEST, LESSON, TEST, EXAM = "first-test", "lesson:", "test:", "exam"

EVENING_ROUNDS = 200
MOST_REPEATS = 3


class Step(NamedTuple):
    name: str
    href: str


class Place(NamedTuple):
    """A lesson is to `repeat` if the last exam showed it up, and it has not been passed since."""

    number: int
    lesson: Lesson
    href: str
    done: bool
    repeat: bool


class Course(NamedTuple):
    """Whoever has passed a sitting has tested out of the first five minutes."""

    rules: Rules
    knows_the_game: bool
    places: list[Place]
    begun: bool
    examined: bool
    rehearsed: bool
    planned: bool

    @property
    def done(self) -> int:
        return sum(place.done for place in self.places)

    @property
    def waiting(self) -> Place | None:
        """The exam stands for every lesson."""
        left = (place for place in self.places if place.repeat or not place.done)
        return None if self.examined else next(left, None)

    @property
    def ready(self) -> bool:
        return self.examined and self.rehearsed


class ExamResult(NamedTuple):
    """`cost` is what the errors come to in an evening, if made whenever their hands come up."""

    repeats: list[Step]
    errors: list[Correction]
    cost: str
    rounds: int = EVENING_ROUNDS
    bet: int = BET


def course(player_id: int | None, rules: Rules, request: HttpRequest | None = None) -> Course:
    mine = course_sittings(player_id).filter(rules=rules.stored)
    passed = dict(mine.filter(passed=True).values_list("activity", "moved_at"))
    exam = None if EXAM in passed else mine.filter(activity=EXAM, ended=True).last()
    shown_up = _to_repeat(solution_for(rules, request), answers_of(exam)) if exam else []
    places = []
    for number, lesson in enumerate(lessons_for(rules, request), start=1):
        times = [passed[key] for key in (LESSON + lesson.key, TEST + lesson.key) if key in passed]
        repeat = bool(exam and lesson in shown_up and all(at < exam.moved_at for at in times))
        places.append(Place(number, lesson, _step(rules, lesson).href, bool(times), repeat))
    reached = set(Milestone.objects.filter(player=player_id).values_list("name", flat=True))
    return Course(
        rules,
        knows_the_game=Milestone.Name.FIRST_MINUTES in reached
        or Sitting.objects.filter(player=player_id, passed=True).exists(),
        places=places,
        begun=mine.exists(),
        examined=EXAM in passed,
        rehearsed=Rehearsal.objects.filter(player=player_id, passed=True).exists(),
        planned=Milestone.Name.TRIP in reached,
    )


def reach(player_id: int, name: Milestone.Name) -> None:
    Milestone.objects.get_or_create(player_id=player_id, name=name)


def last_step_at(player_id: int) -> datetime | None:
    times = (
        Sitting.objects.filter(player=player_id)
        .exclude(activity__startswith="drill:")
        .aggregate(at=Max("moved_at")),
        Rehearsal.objects.filter(player=player_id).aggregate(at=Max("moved_at")),
        Milestone.objects.filter(player=player_id).aggregate(at=Max("reached_at")),
    )
    return max((each["at"] for each in times if each["at"]), default=None)


def exam_result(solution: Solution, answers: Sequence[Answer]) -> ExamResult:
    topics, wrong = syllabus(solution), [answer for answer in answers if not answer.right]
    losses = {answer.cell: answer.loss for answer in wrong if answer.cell in topics}
    per_round = sum(topics[cell].arises * loss for cell, loss in losses.items())
    return ExamResult(
        [_step(solution.rules, lesson) for lesson in _to_repeat(solution, answers)],
        [answer.correction(solution.rules) for answer in wrong],
        rough(EVENING_ROUNDS * BET * per_round) if per_round else "",
    )


def course_sittings(player_id: int | None) -> QuerySet[Sitting]:
    """Those of lessons and exams."""
    mine = Sitting.objects.filter(player=player_id).exclude(activity=FIRST_TEST)
    return mine.exclude(activity__startswith="drill:").order_by("moved_at")


def _to_repeat(solution: Solution, answers: Sequence[Answer]) -> list[Lesson]:
    """Those with the most misses."""
    wrong = (answer.decision(solution.rules) for answer in answers if not answer.right)
    missed, course = (point_for(solution, decision) for decision in wrong), lessons(solution)
    misses = Counter(
        n for each in missed for n, lesson in enumerate(course) if each in lesson.points
    )
    return [course[n] for n, _ in misses.most_common(MOST_REPEATS)]


def _step(rules: Rules, lesson: Lesson) -> Step:
    return Step(lesson.title, address("course:lesson", lesson.key, query=rules.address))
