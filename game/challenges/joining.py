"""Who is in a challenge. The caller has locked its row."""

from datetime import timedelta

from django.utils import timezone

from game.challenges import room
from game.challenges.models import Attempt, Challenge
from game.challenges.names import name_key
from game.engine.errors import GameError, quoted

MOST_TOGETHER = 60
MOST_BY_LINK = 200
SENT_TWICE_WITHIN = timedelta(minutes=1)


def refusal(challenge: Challenge, players: int) -> str:
    """Why nobody more can join; blank if they can."""
    most = MOST_TOGETHER if challenge.together else MOST_BY_LINK
    if challenge.closed:
        return "This challenge is closed."
    if challenge.is_over:
        return "This challenge has been played to its end."
    return f"This challenge is full: it takes {most} players." if players >= most else ""


def namesake(challenge: Challenge, name: str, browser: str, own: Attempt | None) -> Attempt | None:
    """Raises unless the name can join. A double click may lose the first one's new session, so
    the place that it took is given back to the same browser."""
    others = [each for each in challenge.attempts.filter(removed=False) if each != own]
    twin = next((each for each in others if name_key(each.name) == name_key(name)), None)
    just_now = twin and not twin.rounds and timezone.now() - twin.joined_at < SENT_TWICE_WITHIN
    if twin and just_now and twin.browser == browser and not own:
        return twin
    if reason := refusal(challenge, sum(not each.hosts for each in others)):
        raise GameError(reason)
    if twin:
        raise GameError(f"Someone here is already called {quoted(twin.name)}. Choose another name.")
    return None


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
