"""What every poll and move of a challenge runs, in plain SQL for the reason in `game.sql`."""

import json

from django.db import connection

from game import sql
from game.challenges.models import Attempt, Challenge


def challenge_by_code(code: str) -> Challenge | None:
    query = "SELECT * FROM challenges_challenge WHERE code = %s"
    return next(iter(Challenge.objects.raw(query, [code])), None)


def locked(challenge: Challenge) -> Challenge:
    """Read afresh. Locks go in one order: session, account, challenges by id, their attempts."""
    query = sql.locking("SELECT * FROM challenges_challenge WHERE id = %s")
    return next(iter(Challenge.objects.raw(query, [challenge.pk])))


def attempt_at(challenge_id: int, player_id: int) -> Attempt | None:
    query = "SELECT * FROM challenges_attempt WHERE challenge_id = %s AND player_id = %s"
    return next(iter(Attempt.objects.raw(query, [challenge_id, player_id])), None)


def save_news(challenge: Challenge) -> None:
    sql.run(
        "UPDATE challenges_challenge SET round = %s, revealed = %s, closed = %s, leader_id = %s,"
        " version = %s, led_at = %s, active_at = %s WHERE id = %s",
        challenge.round,
        challenge.revealed,
        challenge.closed,
        challenge.leader_id,
        challenge.version,
        *map(connection.ops.adapt_datetimefield_value, (challenge.led_at, challenge.active_at)),
        challenge.pk,
    )


def save_play(attempt: Attempt) -> None:
    sql.run(
        "UPDATE challenges_attempt SET rounds = %s, finished = %s, stirred = %s, marks = %s,"
        " first_move_at = %s WHERE id = %s",
        json.dumps(attempt.rounds),
        attempt.finished,
        attempt.stirred,
        attempt.marks,
        connection.ops.adapt_datetimefield_value(attempt.first_move_at),
        attempt.pk,
    )
