"""Who is in a challenge. The caller has locked its row."""

from django.utils import timezone

from game.engine.errors import GameError
from game.friends.challenges import room
from game.friends.challenges.models import Attempt, Challenge
from game.friends.joining import MOST_TOGETHER, namesake, taken, was_sent_twice

MOST_BY_LINK = 200


def refusal(challenge: Challenge, players: int) -> str:
    """Why nobody more can join; blank if they can."""
    most = MOST_TOGETHER if challenge.together else MOST_BY_LINK
    if challenge.closed:
        return "This challenge is closed."
    if challenge.is_over:
        return "This challenge has been played to its end."
    return f"This challenge is full: it takes {most} players." if players >= most else ""


def place_for(challenge: Challenge, name: str, browser: str, own: Attempt | None) -> Attempt | None:
    """Raises unless the name can join. Gives the attempt to take over, if there is one."""
    others = [each for each in challenge.attempts.filter(removed=False) if each != own]
    twin = namesake(others, name)
    if twin and not (own or twin.rounds) and was_sent_twice(twin, browser):
        return twin
    if reason := refusal(challenge, sum(not each.hosts for each in others)):
        raise GameError(reason)
    if twin:
        raise taken(twin.name)
    return own


def join(
    challenge: Challenge, player_id: int, name: str, browser: str, place: Attempt | None
) -> Attempt:
    attempt = place or Attempt(challenge=challenge, browser=browser)
    attempt.name, attempt.hosts = name, False
    attempt.player_id, attempt.stirred = player_id, challenge.round
    attempt.save()
    if challenge.is_in_lobby:
        challenge.led_at = timezone.now()
    room.announce(challenge)
    return attempt


def remove(challenge: Challenge, attempt_id: int) -> None:
    others = challenge.attempts.exclude(player=challenge.maker_id)
    others.filter(pk=attempt_id).update(removed=True, name="")
    room.reveal_if_all_done(challenge)
    room.announce(challenge)
