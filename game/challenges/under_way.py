"""What a player has begun, for the home page."""

from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from game.challenges import days
from game.challenges.models import Attempt

STALE_AFTER = timedelta(days=7)


def todays(player_id: int) -> Attempt | None:
    return Attempt.objects.filter(player=player_id, challenge__day=days.today()).first()


def unfinished(player_id: int) -> Attempt | None:
    """The latest challenge that still has a round for this player."""
    waiting = Attempt.objects.filter(
        player=player_id,
        removed=False,
        hosts=False,
        finished__lt=F("challenge__length"),
        challenge__day=None,
        challenge__closed=False,
        challenge__active_at__gt=timezone.now() - STALE_AFTER,
    ).exclude(challenge__revealed=True, challenge__round=F("challenge__length"))
    return waiting.select_related("challenge").order_by("joined_at").last()
