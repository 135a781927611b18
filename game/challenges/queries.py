"""What every poll and move of a challenge reads."""

from game.challenges.models import Challenge


def challenge_by_code(code: str) -> Challenge | None:
    """Plain SQL: this is all that a poll runs, and the ORM's would add a third to it."""
    query = "SELECT * FROM challenges_challenge WHERE code = %s"
    return next(iter(Challenge.objects.raw(query, [code])), None)


def locked(challenge: Challenge) -> Challenge:
    """Read afresh. Locks go in one order: session, account, challenges by id, their attempts."""
    return Challenge.objects.select_for_update(no_key=True).get(pk=challenge.pk)
