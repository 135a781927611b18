"""Find a player's sitting, and keep each answer with it."""

from datetime import timedelta
from random import Random

from django.utils import timezone

from game.coach.drill_hand import DrillHand
from game.coach.grading import Basis, Grade, grade
from game.coach.models import Sitting, lock_player
from game.coach.practice.activity import Activity, Study
from game.coach.question import Answer, answers_of
from game.coach.skills import learn_from_drill, skills_of
from game.coach.syllabus import cell_of
from game.engine.moves import Move
from game.solver import best_move

# After this long away, a player begins afresh.
LEFT_AFTER = timedelta(hours=12)
# What a slow line may add to a hand's time on the clock.
GRACE = timedelta(seconds=3)


def current(player_id: int | None, activity: Activity) -> Sitting | None:
    last = _latest(player_id, activity)
    return last if last and not last.ended and timezone.now() - last.moved_at < LEFT_AFTER else None


def last_ended(player_id: int | None, activity: Activity) -> Sitting | None:
    last = _latest(player_id, activity)
    return last if last and last.ended else None


def holding(player_id: int | None, activity: Activity, hand: DrillHand) -> Sitting | None:
    """The sitting that an answer went into, for when it is sent again."""
    last = _latest(player_id, activity)
    return last if any(each.hand == hand.query for each in answers_of(last)) else None


def _latest(player_id: int | None, activity: Activity) -> Sitting | None:
    mine = Sitting.objects.filter(
        player=player_id, rules=activity.rules.stored, activity=activity.key
    )
    return mine.order_by("moved_at", "pk").last() if player_id else None


def begin(player_id: int, activity: Activity, clock: int = 0) -> Sitting:
    return Sitting.objects.create(
        player_id=player_id,
        rules=activity.rules.stored,
        activity=activity.key,
        clock=clock,
        moved_at=timezone.now(),
    )


def study(player_id: int | None, activity: Activity, sitting: Sitting | None) -> Study:
    """The chance is seeded by the sitting, so that a reload deals the same hand."""
    random = Random(f"{sitting.pk} {sitting.moved_at}") if sitting else Random()
    return Study(skills_of(player_id, activity.rules), answers_of(sitting), timezone.now(), random)


def answer(
    player_id: int, activity: Activity, hand: DrillHand, move: Move | None, revision: str
) -> Sitting | None:
    """The sitting that it went into, or None if it was sent before. No `move` is out of time."""
    solution, rules = activity.solution, activity.rules
    lock_player(player_id)
    sitting, now = current(player_id, activity), timezone.now()
    decision = hand.round(rules).decision
    answered = {each.hand for each in answers_of(sitting)}
    if not activity.tells and (not sitting or hand.query in answered):
        return None
    if sitting and sitting.clock and time_left(sitting) < -GRACE:
        move = None
    unanswered = Grade(Basis.MISTAKE, best_move(solution.values(decision)))
    graded = grade(solution, decision, move) if move else unanswered
    if not learn_from_drill(player_id, solution, hand, graded, revision):
        return None
    cell, best = cell_of(solution, decision), move if move and graded.right else graded.best
    given = Answer(cell, hand.query, move or "", best, graded.right, graded.loss)
    sitting = sitting or begin(player_id, activity)
    sitting.answers, sitting.moved_at = [*sitting.answers, given], now
    after = study(player_id, activity, sitting)
    sitting.ended = activity.is_over(after.answers) or not next(activity.hands(after), None)
    sitting.passed = sitting.ended and activity.is_passed(after.answers)
    sitting.save()
    return sitting


def time_left(sitting: Sitting) -> timedelta:
    """For the hand in play, on a sitting's clock."""
    return sitting.moved_at + timedelta(seconds=sitting.clock) - timezone.now()
