"""A lesson's sentences, each with its reason on real cards."""

from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from game.advice.reasons import facing
from game.advice.why import Why, explain
from game.coach.course.lessons import Lesson
from game.coach.dealing import deal
from game.coach.drill_hand import BET
from game.coach.points import Point
from game.coach.syllabus import Topic
from game.display.vocabulary import POINTS
from game.engine.cards import Card
from game.engine.moves import Move
from game.solver import Solution, best_move

TRIES = 8


class Example(NamedTuple):
    cards: tuple[Card, ...]
    up: tuple[Card]
    facing: str
    why: Why


def taught(solution: Solution, lesson: Lesson) -> list[tuple[Point, list[Example]]]:
    """An example of each move in a sentence: the hand where getting it wrong costs most."""
    shown = []
    for point in lesson.points:
        costliest: dict[Move, Topic] = {}
        for topic in sorted(
            point.topics, key=lambda topic: (-topic.matters, topic.near_miss / topic.arises)
        ):
            costliest.setdefault(topic.move, topic)
        examples = (_example(solution, topic, costliest) for topic in costliest.values())
        shown.append((point, list(filter(None, examples))))
    return shown


def _example(solution: Solution, topic: Topic, taught: Iterable[Move]) -> Example | None:
    """Against the sentence's other move, or the next best. Cards that overrule it will not do."""
    random = Random(topic.cell)
    for _ in range(TRIES):
        decision = deal(solution.rules, topic, random).round(solution.rules).decision
        if best_move(solution.values(decision)) is topic.move:
            others = set(taught) & set(decision.moves) - {topic.move}
            rival = others.pop() if len(others) == 1 else None
            why = explain(solution, decision, bet=BET, words=POINTS, played=rival)
            return Example(decision.cards, (decision.up,), facing(decision), why)
    return None
