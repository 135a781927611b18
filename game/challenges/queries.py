"""What every poll and move reads. The ORM would add a third to a poll, and a seventh to a move."""

from game import sql
from game.challenges.models import Attempt, Challenge

_BY_CODE = "SELECT * FROM challenges_challenge WHERE code = %s"
_ATTEMPT = "SELECT * FROM challenges_attempt WHERE challenge_id = %s AND player_id = %s"


def challenge_by_code(code: str) -> Challenge | None:
    return next(iter(Challenge.objects.raw(_BY_CODE, [code])), None)


def locked(challenge: Challenge) -> Challenge:
    """Read afresh. Locks go in one order: session, account, challenges by id, their attempts."""
    for found in Challenge.objects.raw(sql.locking(_BY_CODE), [challenge.code]):
        return found
    raise Challenge.DoesNotExist


def attempt_of(challenge: Challenge, player_id: int | None) -> Attempt | None:
    if player_id is None:
        return None
    for found in Attempt.objects.raw(_ATTEMPT, [challenge.pk, player_id]):
        found.challenge = challenge
        return found
    return None
