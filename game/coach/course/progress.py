"""How far a player has come in the course under one rule set, and what to do next."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import QuerySet
from django.http import HttpRequest

from game.advice.figures import rough
from game.advice.solution_cache import solution_for
from game.coach.course.lessons import Lesson, lessons, lessons_for
from game.coach.drill_hand import BET
from game.coach.key_points import point_for
from game.coach.models import Sitting
from game.coach.question import Answer, answers_of
from game.coach.syllabus import syllabus
from game.coach.verdict import Verdict
from game.engine.cards import Card
from game.engine.rules import Rules
from game.responses import address
from game.solver import Solution

# The stored keys of the course's activities, or how they begin.
LESSON, TEST, EXAM = "lesson:", "test:", "exam"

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
    places: list[Place]
    ready: bool
    begun: bool
    next: Step

    @property
    def done(self) -> int:
        return sum(place.done for place in self.places)


class Correction(NamedTuple):
    cards: tuple[Card, ...]
    up: tuple[Card]
    verdict: Verdict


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
    exam = mine.filter(activity=EXAM, ended=True).last()
    failed = answers_of(exam) if exam and not exam.passed else []
    shown_up = _to_repeat(solution_for(rules, request), failed) if failed else []
    places = []
    for number, lesson in enumerate(lessons_for(rules, request), start=1):
        times = [passed[key] for key in (LESSON + lesson.key, TEST + lesson.key) if key in passed]
        repeat = bool(exam and lesson in shown_up and all(at < exam.moved_at for at in times))
        places.append(Place(number, lesson, _step(rules, lesson).href, bool(times), repeat))
    ready = bool(exam and exam.passed)
    waiting = [place for place in places if place.repeat or not place.done]
    if ready:
        step = Step("Keep it fresh in Practice", address("practice:practice", query=rules.address))
    elif waiting:
        first = waiting[0]
        name = "Repeat lesson {}: {}" if first.done else "Lesson {}: {}"
        step = Step(name.format(first.number, first.lesson.title), first.href)
    else:
        step = Step("Take the exam", address("course:exam", query=rules.address))
    return Course(places, ready, mine.exists(), step)


def exam_result(solution: Solution, answers: Sequence[Answer]) -> ExamResult:
    topics, wrong = syllabus(solution), [answer for answer in answers if not answer.right]
    losses = {answer.cell: answer.loss for answer in wrong if answer.cell in topics}
    per_round = sum(topics[cell].arises * loss for cell, loss in losses.items())
    return ExamResult(
        [_step(solution.rules, lesson) for lesson in _to_repeat(solution, answers)],
        [_correction(solution, answer) for answer in wrong],
        rough(EVENING_ROUNDS * BET * per_round) if per_round else "",
    )


def course_sittings(player_id: int | None) -> QuerySet[Sitting]:
    mine = Sitting.objects.filter(player=player_id)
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


def _correction(solution: Solution, answer: Answer) -> Correction:
    decision = answer.decision(solution.rules)
    return Correction(decision.cards, (decision.up,), answer.verdict(solution.rules))
