"""What a lesson deals, what the tests to skip a step deal, and the exam."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from game.coach import memory
from game.coach.course import progress
from game.coach.course.lessons import Lesson, borders, lessons
from game.coach.course.path import next_step
from game.coach.drill_hand import DrillHand, deal, deal_longer
from game.coach.models import Sitting
from game.coach.practice.activity import Activity, Study
from game.coach.question import answers_of
from game.coach.syllabus import INSURANCE, Topic, cell_of, syllabus
from game.engine.moves import Move, decision_for
from game.responses import address
from game.solver import Solution

BACK_AFTER_HANDS = 3
LONGER_HANDS = 0.2
# How much likelier a cell is at a boundary, and once it has been asked in this sitting.
AT_A_BOUNDARY, ASKED_ALREADY = 6, 0.05


class OnThePath(Activity):
    def ending(self, sitting: Sitting) -> dict[str, Any]:
        course = progress.course(sitting.player_id, self.rules)
        return {"course": course, "next": next_step(course)}


class FirstTest(OnThePath):
    """The ideas of the first five minutes, a hand for each."""

    key = progress.FIRST_TEST
    title = "Test to skip"
    template = "course/first_test.html"
    asked = (("T", "9", "7"), ("5", "3", "9"), ("T", "5", "6"), ("A", "5", "9"), ("T", "5", "7"))
    length = pass_mark = len(asked)
    ends_at_a_miss = True

    @property
    def path(self) -> str:
        return address("course:first_test")

    def hands(self, study: Study) -> Iterator[DrillHand]:
        for *ranks, up in self.asked[len(study.answers) :][:1]:
            decision = decision_for(self.rules, tuple(ranks), up)
            topic = syllabus(self.solution)[cell_of(self.solution, decision)]
            yield deal(self.rules, topic, study.random, decision.cards)


class LessonHands(OnThePath):
    template = "course/hands.html"
    route = "course:hands"
    prefix = progress.LESSON
    own_share = 0.7
    pass_mark = 16

    def __init__(self, solution: Solution, lesson: Lesson) -> None:
        super().__init__(solution)
        self.lesson, self.title, self.key = lesson, lesson.title, self.prefix + lesson.key
        course = lessons(solution)
        before = course[: course.index(lesson)]
        self.place = f"Lesson {len(before) + 1} of {len(course)}"
        self.earlier = [topic for each in before for topic in each.topics.values()]
        self.across = {cell for each in lesson.topics.values() for cell in borders(solution, each)}

    @property
    def path(self) -> str:
        return address(self.route, self.lesson.key)

    def hands(self, study: Study) -> Iterator[DrillHand]:
        yield from self._misses(study)
        asked, random = Counter(answer.cell for answer in study.answers), study.random
        # An offer against an ace has one answer, and is soon learned.
        share = min(self.own_share, len(self.lesson.topics) / 7)
        for _ in range(40):
            own = not self.earlier or random.random() < share or not study.answers
            topic = self._own(study, asked) if own else self._earlier(study, asked)
            longer = random.random() < LONGER_HANDS and deal_longer(self.solution, topic, random)
            yield longer or deal(self.rules, topic, random)
        for topic in syllabus(self.solution).values():
            yield deal(self.rules, topic, random)

    def teaches(self, sentence: str) -> bool:
        return any(point.text == sentence for point in self.lesson.points)

    def _misses(self, study: Study) -> Iterator[DrillHand]:
        lately = {answer.cell for answer in study.answers[-BACK_AFTER_HANDS:]}
        for topic in (*self.lesson.topics.values(), *self.earlier) if study.answers else ():
            skill = study.skills.get(topic.cell)
            if skill and memory.just_missed(skill) and topic.cell not in lately:
                yield DrillHand.restored(memory.missed_hands(skill)[0])

    def _own(self, study: Study, asked: Counter[str]) -> Topic:
        """Each sentence gets its turn, and within it each of its moves."""
        sides = [
            [topic for topic in point.topics if topic.move is move]
            for point in self.lesson.points
            for move in dict.fromkeys(topic.move for topic in point.topics)
        ]
        turns = [0.25 ** sum(asked[topic.cell] for topic in side) for side in sides]
        (side,) = study.random.choices(sides, turns)
        weights = [
            (AT_A_BOUNDARY if borders(self.solution, topic) else 1)
            * ASKED_ALREADY ** asked[topic.cell]
            for topic in side
        ]
        return study.random.choices(side, weights)[0]

    def _earlier(self, study: Study, asked: Counter[str]) -> Topic:
        """By how much each matters, and above all those just across this lesson's boundaries."""
        usual = sum(map(_weight, self.earlier)) / len(self.earlier)
        weights = [
            (_weight(topic) + AT_A_BOUNDARY * usual * (topic.cell in self.across))
            * ASKED_ALREADY ** asked[topic.cell]
            for topic in self.earlier
        ]
        return study.random.choices(self.earlier, weights)[0]


class LessonTest(LessonHands):
    """For someone who knows a lesson already."""

    route = "course:test"
    prefix = progress.TEST
    length = pass_mark = 8
    ends_at_a_miss = True
    own_share = 1

    def _misses(self, study: Study) -> Iterator[DrillHand]:
        return iter(())


class Exam(OnThePath):
    key = progress.EXAM
    title = "The exam"
    template = "course/exam_hands.html"
    length = 50
    tells = False
    pass_mark = 45
    clock = 10
    # Every fourth hand has three cards or more, and these are insurance.
    longer_every = 4
    insurance_at = (9, 33)
    # Drawn by weight alone these would be so few that one could pass without ever making them.
    kept_for = dict.fromkeys((2, 12, 20, 28, 37, 45), Move.SPLIT) | dict.fromkeys(
        (17, 41), Move.SURRENDER
    )

    @property
    def path(self) -> str:
        return address("course:exam_hands")

    def hands(self, study: Study) -> Iterator[DrillHand]:
        topics, place, random = syllabus(self.solution), len(study.answers), study.random
        if place in self.insurance_at and INSURANCE in topics:
            yield deal(self.rules, topics[INSURANCE], random)
        asked = {answer.cell for answer in study.answers}
        fresh = [topic for cell, topic in topics.items() if cell not in asked]
        kept = [topic for topic in fresh if topic.move is self.kept_for.get(place)]
        for topic in random.choices(kept, list(map(_weight, kept))) if kept else ():
            yield deal(self.rules, topic, random)
        for topic in random.choices(fresh, list(map(_weight, fresh)), k=200):
            if place % self.longer_every < self.longer_every - 1:
                yield deal(self.rules, topic, random)
            elif longer := deal_longer(self.solution, topic, random):
                yield longer

    def ending(self, sitting: Sitting) -> dict[str, Any]:
        result = progress.exam_result(self.solution, answers_of(sitting))
        return super().ending(sitting) | {"result": result}


def _weight(topic: Topic) -> float:
    """A cell where every habit is right still comes up now and then."""
    return topic.matters + topic.near_miss / 50 + 1e-9
