"""Which hand a drill deals next."""

from collections.abc import Mapping
from datetime import datetime
from enum import StrEnum
from random import Random

from game.coach import memory
from game.coach.models import Skill
from game.coach.position import Position
from game.coach.syllabus import EVEN_MONEY, INSURANCE, Lesson
from game.engine.cards import DECK, Card, value
from game.engine.hand import Hand, is_blackjack
from game.engine.moves import Move, insurance_moves
from game.engine.rules import Rules

# A quick player would meet twenty hands in the minute that the scheduler gives a fresh miss.
BACK_WITHIN_HANDS = 5


class Drill(StrEnum):
    ALL = "all"
    HARD = "hard"
    SOFT = "soft"
    PAIRS = "pairs"
    MISTAKES = "mistakes"

    def covers(self, cell: str, skill: Skill | None) -> bool:
        if self is Drill.MISTAKES:
            return bool(skill and skill.missed)
        return self is Drill.ALL or cell.startswith(f"{self}:")


def next_cell(
    drill: Drill, lessons: Mapping[str, Lesson], skills: Mapping[str, Skill], now: datetime
) -> str | None:
    """Misses that are due, then other cells that are due, then new ones, then the next due."""
    scheduled = sorted(
        (skill for skill in skills.values() if skill.memory), key=memory.last_reviewed, reverse=True
    )
    answered_since = {skill.cell: place for place, skill in enumerate(scheduled)}
    mine = [
        skill
        for skill in scheduled
        if drill.covers(skill.cell, skill) and (skill.missed or skill.cell in lessons)
    ]

    def is_due(skill: Skill) -> bool:
        waited = not skill.drilled or answered_since[skill.cell] >= BACK_WITHIN_HANDS
        return memory.due(skill) <= now or (waited and memory.just_missed(skill))

    def matters(skill: Skill) -> float:
        return lessons[skill.cell].matters if skill.cell in lessons else 0

    if due := list(filter(is_due, mine)):
        return max(due, key=lambda skill: (bool(skill.missed), matters(skill))).cell
    new = [cell for cell in lessons if drill.covers(cell, None) and cell not in answered_since]
    if new:
        # Those mastered at the table can wait until the others have had their turn.
        mastered = memory.Standing.MASTERED
        return min(new, key=lambda cell: memory.standing(skills.get(cell)) is mastered)
    others = [skill for skill in mine if answered_since[skill.cell]]
    return min(others or mine, key=memory.due).cell if mine else None


def deal(rules: Rules, lesson: Lesson, random: Random) -> Position:
    """One of the lesson's hands, in any suits, against a dealer who has no blackjack."""
    shoe = random.sample(DECK, len(DECK)) * rules.decks

    def take(card: Card) -> Card:
        shoe.remove(card)
        return card

    ranks = random.choice(lesson.hands)
    first, second, *drawn = (take(next(c for c in shoe if c[0] == rank)) for rank in ranks)
    first, second = random.sample((first, second), 2)
    up = take(next(card for card in shoe if value(card) == value(lesson.up)))
    hole = next(card for card in shoe if not is_blackjack((up, card)))
    moves = [Move.HIT] * len(drawn)
    if lesson.cell not in (INSURANCE, EVEN_MONEY) and insurance_moves(rules, Hand(()), up):
        moves.insert(0, Move.DECLINE)
    return Position((first, up, second, hole, *drawn), tuple(moves))
