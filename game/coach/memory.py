"""What an answer does to a cell: how well it is known, and when it comes back."""

from datetime import UTC, datetime, timedelta
from enum import StrEnum

from fsrs import Card, Rating, Scheduler, State

from game.coach.drill_hand import DrillHand
from game.coach.models import Skill
from game.engine.moves import Move
from game.engine.rules import from_query

REMEMBERED_ANSWERS = 5
RIGHT_TO_MASTER = 2
LONG_AGO = datetime.min.replace(tzinfo=UTC)

_STEPS = (timedelta(minutes=1), timedelta(minutes=10))
_SCHEDULER = Scheduler(learning_steps=_STEPS, relearning_steps=_STEPS, enable_fuzzing=False)


class Stage(StrEnum):
    MASTERED = "mastered"
    LEARNING = "learning"
    MISSED = "missed"
    UNSEEN = "unseen"


def stage(skill: Skill | None) -> Stage:
    if skill is None:
        return Stage.UNSEEN
    if is_mastered(skill):
        return Stage.MASTERED
    return Stage.MISSED if skill.missed or any(skill.recent[-1:]) else Stage.LEARNING


def missed_hands(skill: Skill) -> list[str]:
    """The first is the one being put right, and the rest wait their turn."""
    return skill.missed.split()


def is_mastered(skill: Skill) -> bool:
    return skill.recent[-RIGHT_TO_MASTER:] == [0] * RIGHT_TO_MASTER and not skill.missed


def due(skill: Skill) -> datetime:
    return datetime.fromisoformat(skill.memory["due"]) if skill.memory else LONG_AGO


def last_reviewed(skill: Skill) -> datetime:
    return datetime.fromisoformat(skill.memory["last_review"]) if skill.memory else LONG_AGO


def just_missed(skill: Skill) -> bool:
    """Whether the cell has had no right answer in a drill since its miss."""
    return bool(skill.missed) and skill.memory["step"] == 0


def note(skill: Skill, loss: float) -> None:
    skill.recent = [*skill.recent, loss][-REMEMBERED_ANSWERS:]


def recall(skill: Skill, hand: str, at: datetime) -> None:
    """A right answer in a drill. A cell already mastered at the table skips the short steps."""
    first, *waiting = missed_hands(skill) or [hand]
    if _on_offer(skill, first) != _on_offer(skill, hand):
        return  # Another question of the same cell puts nothing right.
    known = skill.memory is None and is_mastered(skill)
    if _review(skill, Rating.Easy if known else Rating.Good, at).state is State.Review:
        skill.missed = " ".join(waiting)
        if waiting:
            _review(skill, Rating.Again, at)


def miss(skill: Skill, hand: str, at: datetime) -> None:
    _review(skill, Rating.Again, at)
    skill.missed = _one_of_each(skill, [*missed_hands(skill), hand])


def _one_of_each(skill: Skill, hands: list[str]) -> str:
    """K,6 and K,4,2 share a cell, but with other moves on offer they are different questions."""
    return " ".join({_on_offer(skill, hand): hand for hand in hands}.values())


def _on_offer(skill: Skill, hand: str) -> tuple[Move, ...]:
    return DrillHand.restored(hand).round(from_query(skill.rules)).legal


def combine(own: Skill, brought: Skill) -> None:
    """Fold a guest's cell into the account's. A miss still to put right keeps its schedule."""
    older, newer = sorted((own, brought), key=last_reviewed)
    leading = older if older.missed and not newer.missed else newer
    own.recent = [*older.recent, *newer.recent][-REMEMBERED_ANSWERS:]
    own.missed = _one_of_each(own, [*missed_hands(older), *missed_hands(newer)])
    own.memory = leading.memory
    own.drilled += brought.drilled


def _review(skill: Skill, rating: Rating, at: datetime) -> Card:
    # Without an id, a new card sleeps for a millisecond to make one from the clock.
    card = Card.from_dict(skill.memory) if skill.memory else Card(card_id=0)
    # A game is graded when it is reviewed, which may be after a later drill.
    card, _ = _SCHEDULER.review_card(card, rating, max(at, last_reviewed(skill)))
    skill.memory = card.to_dict()
    return card
