"""All that challenges hold on a player: merged at sign-in, forgotten, exported and purged."""

from datetime import datetime, timedelta
from typing import Any

from django.db.models import QuerySet

from game.challenges import room, stage
from game.challenges.models import Attempt, Challenge

IDLE_LIFE = timedelta(days=90)


def merge(guest_id: int, account_id: int) -> None:
    """Where both have played one challenge, the earlier attempt stands."""
    own = {each.challenge_id: each for each in Attempt.objects.filter(player=account_id)}
    for brought in Attempt.objects.filter(player=guest_id, challenge__in=own):
        pair = brought, own[brought.challenge_id]
        max(pair, key=lambda each: (not (each.rounds or each.removed), each.joined_at)).delete()
        room.touch(Challenge.objects.filter(pk=brought.challenge_id, day=None))
    Attempt.objects.filter(player=guest_id).update(player=account_id)
    Challenge.objects.filter(maker=guest_id).update(maker=account_id)
    Challenge.objects.filter(leader=guest_id).update(leader=account_id)


def forget(player_id: int) -> None:
    """The others keep their challenge, without this player's name on its board."""
    room.touch(Challenge.objects.filter(attempts__player=player_id, day=None))
    Challenge.objects.filter(maker=player_id).update(maker=None)
    Challenge.objects.filter(leader=player_id).update(leader=None)
    Attempt.objects.filter(player=player_id).delete()


def exported(player_id: int | None) -> list[dict[str, Any]]:
    """The player's own rounds, as far as they were shown, and no one else's name."""
    attempts = Attempt.objects.filter(player=player_id).select_related("challenge").order_by("pk")
    return [
        {
            "day": attempt.challenge.day,
            "code": attempt.challenge.code,
            "made_by_you": attempt.challenge.maker_id == player_id,
            "name": attempt.name or None,
            "joined_at": attempt.joined_at,
            "in_streak": attempt.on_its_day and bool(attempt.marks),
            **stage.own_rounds(attempt.challenge, attempt),
        }
        for attempt in attempts
    ]


def idle(now: datetime) -> QuerySet[Challenge]:
    """Dailies stay, since any earlier day's can be played."""
    return Challenge.objects.filter(day=None, active_at__lt=now - IDLE_LIFE)
