"""One rule set's lessons, each of a few sentences, the costliest mistakes first."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from math import ceil
from random import Random
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached
from django.http import HttpRequest

from game.advice.charts import UP_CARDS
from game.advice.naming import facing
from game.advice.solution_cache import MOST_COURSES, by_rules, kept_by_rules, solution_for
from game.advice.why import Why, explain
from game.coach.drill_hand import BET, deal
from game.coach.key_points import Point, points
from game.coach.syllabus import Topic, cell_name, syllabus
from game.display.vocabulary import POINTS
from game.engine.cards import Card
from game.engine.moves import Decision, Move
from game.engine.rules import Rules
from game.solver import Solution, best_move
from game.solver.relative_rows import BONUS, FREE, RESCUE

MOST_POINTS = 3
# These are variations on what is known already, so a lesson holds more of them.
_MORE_POINTS = dict.fromkeys(("more-cards", "bonus", "free"), 6)

# Keys are stored with each sitting. Titles and their lines hold under any rules, and a line
# explains any word of the game that its title has.
THEMES = {
    "awkward": (
        "The awkward totals",
        "12 to 16 seldom wins, but another card may take you over 21.",
    ),
    "strong": ("Strong starts", "9 to 11, which one more card often makes into a good hand."),
    "ends": ("Very low and very high", "The easy totals, at either end."),
    "small-soft": ("Small soft hands", "A hand is “soft” while an ace in it counts 11."),
    "big-soft": ("Big soft hands", "18 or more, and “soft”, as an ace in it counts 11."),
    "first-pairs": ("Pairs to know first", "A “pair” is two cards alike. These are the simplest."),
    "small-pairs": ("Small pairs", "A “pair” is two cards alike. These are the low ones."),
    "last-pairs": ("The last pairs", "A “pair” is two cards alike. Only these are left."),
    "surrender": ("When to give up", "Some hands lose so often that half is a good price."),
    "insurance": ("When the dealer shows an ace", "The offer that comes before you play."),
    "charlie": ("On the way to a Charlie", "A “Charlie” wins by holding many cards within 21."),
    "more-cards": ("On the way to a long 21", "A 21 of five cards or more wins extra."),
    "bonus": ("Chasing 6-7-8", "A 21 of just these three cards wins extra, and most in spades."),
    "rescue": ("When to rescue", "To “rescue” is to give up a doubled hand, and keep half."),
    "free": ("Free hands", "A “free” hand is the house’s gift, and costs nothing to lose."),
}
_PAIRS = dict.fromkeys("A8T5", "first-pairs") | dict.fromkeys("2376", "small-pairs")

TRIES = 8


@dataclass(frozen=True)
class Lesson:
    key: str
    title: str
    about: str
    points: tuple[Point, ...]

    @cached_property
    def topics(self) -> dict[str, Topic]:
        return {topic.cell: topic for point in self.points for topic in point.topics}

    @property
    def matters(self) -> float:
        return sum(topic.matters for topic in self.topics.values())


class Example(NamedTuple):
    cards: tuple[Card, ...]
    up: tuple[Card]
    facing: str
    why: Why
    decision: Decision
    matters: float


@kept_by_rules(MOST_COURSES)
def lessons(solution: Solution) -> tuple[Lesson, ...]:
    themed = defaultdict(list)
    # A stored key such as "surrender-2" must keep its hands, so pairs stay last in a theme.
    for point in sorted(points(solution), key=lambda point: (_is_of_pairs(point), point.cards)):
        themed[_theme(solution.rules, point)].append(point)
    parts = (list(_parts(theme, held)) for theme, held in themed.items())
    in_order = sorted(parts, key=lambda each: -sum(lesson.matters for lesson in each))
    return tuple(lesson for each in in_order for lesson in each)


@cached(LRUCache(MOST_COURSES), by_rules, Lock())
def lessons_for(rules: Rules, request: HttpRequest | None) -> tuple[Lesson, ...]:
    """For a page that only lists them, and so need not bring an evicted solution back."""
    return lessons(solution_for(rules, request))


def borders(solution: Solution, topic: Topic) -> set[str]:
    """The cells next to this one, in its row or its column, that have another move."""
    if ":" not in topic.cell:
        return set()
    tab, row, up, cards = topic.cell.split(":")
    column = UP_CARDS.index(up)
    places = [(row, other) for other in UP_CARDS[max(column - 1, 0) : column + 2]]
    if not tab.endswith(("pairs", BONUS)):
        places += [(str(int(row) + step), up) for step in (-1, 1)]
    near = (syllabus(solution).get(cell_name(tab, *place, int(cards))) for place in places)
    return {each.cell for each in near if each and each.move is not topic.move}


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


def _is_of_pairs(point: Point) -> bool:
    return point.sentence is not None and point.sentence.tab == "pairs"


def _theme(rules: Rules, point: Point) -> str:
    sentence = point.sentence
    if sentence is None:
        return "insurance"
    if point.cards > 2:
        return "charlie" if rules.charlie else "more-cards"
    if sentence.tab in (BONUS, RESCUE):
        return sentence.tab
    if sentence.tab.startswith(FREE):
        return "free"
    if sentence.surrenders:
        return "surrender"
    if sentence.tab == "pairs":
        return _PAIRS.get(sentence.rows[0], "last-pairs")
    lowest = int(sentence.rows[0])
    if sentence.tab == "soft":
        return "small-soft" if lowest < 18 else "big-soft"
    return "strong" if 9 <= lowest <= 11 else "awkward" if 12 <= lowest <= 16 else "ends"


def _parts(theme: str, held: list[Point]) -> Iterator[Lesson]:
    title, about = THEMES[theme]
    size = ceil(len(held) / ceil(len(held) / _MORE_POINTS.get(theme, MOST_POINTS)))
    for part, start in enumerate(range(0, len(held), size), start=1):
        key, name = (theme, title) if part == 1 else (f"{theme}-{part}", f"{title}, part {part}")
        yield Lesson(key, name, about, tuple(held[start : start + size]))


def _example(solution: Solution, topic: Topic, taught: Iterable[Move]) -> Example | None:
    """Against the sentence's other move, or the next best. Cards that overrule it will not do."""
    random = Random(topic.cell)
    for _ in range(TRIES):
        decision = deal(solution.rules, topic, random).round(solution.rules).decision
        if best_move(solution.values(decision)) is topic.move:
            others = set(taught) & set(decision.moves) - {topic.move}
            rival = others.pop() if len(others) == 1 else None
            why = explain(solution, decision, bet=BET, words=POINTS, played=rival)
            return Example(
                decision.cards, (decision.up,), facing(decision), why, decision, topic.matters
            )
    return None
