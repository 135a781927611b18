"""Clear away expired sessions and guests, a little at a time, so that no move waits long."""

import logging
import threading
import time
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import connection
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from game.accounts.models import Session, Tally
from game.advice.limits import forget_clients
from game.coach.models import GradedRound
from game.records.models import Player, Round, Shoe

ROWS = 200
GUESTS = 10
PAUSE_SECONDS = 0.05

logger = logging.getLogger(__name__)
_started = threading.Lock()


def purge() -> dict[str, int]:
    """Purge all that is due, and count it. Several processes may do this at once."""
    now = timezone.now()
    forget_clients()
    _delete_all(Tally.objects.filter(until__lte=now), ROWS)
    sessions = _delete_all(Session.objects.filter(expire_date__lte=now), ROWS)
    # Without a session, nobody can reach a guest's history again.
    abandoned = Player.objects.filter(
        ~Exists(Session.objects.filter(player_id=OuterRef("pk"))),
        user=None,
        created_at__lt=now - timedelta(days=1),
    )
    guests = 0
    while batch := list(abandoned.values_list("pk", flat=True)[:GUESTS]):
        for many in (GradedRound, Round, Shoe):
            _delete_all(many.objects.filter(game__player__in=batch), ROWS)
        guests += _delete_all(abandoned.filter(pk__in=batch), GUESTS)
    return {"sessions": sessions, "guests": guests}


def start_in_background(**signal: Any) -> None:
    """Started by a worker's first request, as a thread would not survive gunicorn's fork."""
    if settings.PURGE_SECONDS and _started.acquire(blocking=False):
        threading.Thread(target=_purge_for_ever, name="purge", daemon=True).start()


def _purge_for_ever() -> None:
    while True:
        try:
            purge()
        except Exception:
            logger.exception("Expired guests could not be purged; the next round tries again.")
        finally:
            connection.close()
        time.sleep(settings.PURGE_SECONDS)


def _delete_all(rows: QuerySet[Any], at_once: int) -> int:
    deleted = 0
    while batch := list(rows.values_list("pk", flat=True)[:at_once]):
        deleted += rows.filter(pk__in=batch).delete()[1].get(rows.model._meta.label, 0)
        time.sleep(PAUSE_SECONDS)
    return deleted
