"""What an answer does to a cell: how well it is known, and when it comes back."""

from datetime import UTC, datetime, timedelta
from enum import StrEnum

from fsrs import Card, Rating, Scheduler, State

from game.coach.models import Skill

REMEMBERED_ANSWERS = 5
RIGHT_TO_MASTER = 2
LONG_AGO = datetime.min.replace(tzinfo=UTC)

_STEPS = (timedelta(minutes=1), timedelta(minutes=10))
_SCHEDULER = Scheduler(learning_steps=_STEPS, relearning_steps=_STEPS, enable_fuzzing=False)


class Standing(StrEnum):
    MASTERED = "mastered"
    SHAKY = "shaky"
    UNSEEN = "unseen"


def standing(skill: Skill | None) -> Standing:
    if skill is None:
        return Standing.UNSEEN
    on_a_run = skill.recent[-RIGHT_TO_MASTER:] == [0] * RIGHT_TO_MASTER
    return Standing.MASTERED if on_a_run and not skill.missed else Standing.SHAKY


def due(skill: Skill) -> datetime:
    return datetime.fromisoformat(skill.memory["due"]) if skill.memory else LONG_AGO


def last_reviewed(skill: Skill) -> datetime:
    return datetime.fromisoformat(skill.memory["last_review"]) if skill.memory else LONG_AGO


def just_missed(skill: Skill) -> bool:
    """Whether the cell has had no right answer in a drill since its miss."""
    return bool(skill.missed) and skill.memory["step"] == 0


def note(skill: Skill, loss: float) -> None:
    skill.recent = [*skill.recent, loss][-REMEMBERED_ANSWERS:]


def recall(skill: Skill, at: datetime) -> None:
    """A right answer in a drill. A cell already mastered at the table skips the short steps."""
    known = skill.memory is None and standing(skill) is Standing.MASTERED
    if _review(skill, Rating.Easy if known else Rating.Good, at).state is State.Review:
        skill.missed = ""


def miss(skill: Skill, hand: str, at: datetime) -> None:
    _review(skill, Rating.Again, at)
    skill.missed = hand


def combine(own: Skill, brought: Skill) -> None:
    """Fold a guest's cell into the account's. A miss still to put right keeps its schedule."""
    older, newer = sorted((own, brought), key=last_reviewed)
    leading = older if older.missed and not newer.missed else newer
    own.recent = [*older.recent, *newer.recent][-REMEMBERED_ANSWERS:]
    own.missed, own.memory = leading.missed, leading.memory
    own.drilled += brought.drilled


def _review(skill: Skill, rating: Rating, at: datetime) -> Card:
    # Without an id, a new card sleeps for a millisecond to make one from the clock.
    card = Card.from_dict(skill.memory) if skill.memory else Card(card_id=0)
    # A game is graded when it is reviewed, which may be after a later drill.
    card, _ = _SCHEDULER.review_card(card, rating, max(at, last_reviewed(skill)))
    skill.memory = card.to_dict()
    return card
