"""What every poll and move of a challenge runs, in plain SQL for the reason in `game.sql`."""

import json

from game import sql
from game.challenges.models import Attempt, Challenge


def challenge_by_code(code: str) -> Challenge | None:
    query = "SELECT * FROM challenges_challenge WHERE code = %s"
    return next(iter(Challenge.objects.raw(query, [code])), None)


def attempt_at(challenge_id: int, player_id: int, *, lock: bool) -> Attempt | None:
    query = "SELECT * FROM challenges_attempt WHERE challenge_id = %s AND player_id = %s"
    found = Attempt.objects.raw(sql.locking(query) if lock else query, [challenge_id, player_id])
    return next(iter(found), None)


def save_play(attempt: Attempt) -> None:
    sql.run(
        "UPDATE challenges_attempt"
        " SET rounds = %s, finished = %s, stirred = %s, marks = %s, on_its_day = %s WHERE id = %s",
        json.dumps(attempt.rounds),
        attempt.finished,
        attempt.stirred,
        attempt.marks,
        attempt.on_its_day,
        attempt.pk,
    )
