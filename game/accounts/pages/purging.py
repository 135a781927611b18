"""Clear away expired sessions and guests, a little at a time, so that no move waits long."""

import logging
import threading
import time
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db import connection, transaction
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Exists, OuterRef
from django.utils import timezone

from game.accounts import limits, once
from game.accounts.models import Purge, Session
from game.friends.challenges.models import Challenge
from game.friends.tables import player_data as tables
from game.friends.tables.models import PlayedRound, Table
from game.records.models import Player, Round
from game.records.pages import clearing

ROOMS = 5
LONGEST_STEP = timedelta(days=10)

logger = logging.getLogger(__name__)
_started = threading.Lock()


def purge(trust_clock: bool = False) -> dict[str, int]:
    """Purge all that is due, and count it. Several processes may do this at once."""
    now = _believed_time(trust_clock)
    limits.forget_expired()
    once.forget_expired()
    sessions = clearing.delete_all(Session.objects.filter(expire_date__lte=now), clearing.ROWS)
    # Without a session, nobody can reach a guest's history again.
    abandoned = Player.objects.filter(
        ~Exists(Session.objects.filter(player_id=OuterRef("pk"))),
        user=None,
        created_at__lt=now - timedelta(days=1),
    )
    clearing.delete_all(PlayedRound.objects.filter(table__in=Table.idle(now)), clearing.ROWS)
    for rooms in Challenge.idle(now), Table.idle(now):
        clearing.delete_all(rooms, ROOMS)
    for seated in abandoned.filter(at_tables__isnull=False).distinct():
        with transaction.atomic():
            tables.forget(seated.pk)
    guests = clearing.clear(abandoned)
    clearing.empty_log(tries=3)
    return {"sessions": sessions, "guests": guests}


@transaction.atomic
def _believed_time(trust_clock: bool) -> datetime:
    """The clock, unless it has leapt ahead. After a leap, this catches up at twice its pace."""
    now = timezone.now()
    last = Purge.objects.select_for_update().first()
    if last is None:
        seen = _last_sign_of_life() or now
        last = Purge(pk=1, ran_at=seen, up_to=seen)
    step = min(2 * max(now - last.ran_at, timedelta()), LONGEST_STEP)
    up_to = now if trust_clock else min(now, last.up_to + step)
    Purge.objects.update_or_create(pk=1, defaults={"ran_at": now, "up_to": up_to})
    if now - up_to > LONGEST_STEP:
        logger.warning(
            "The clock has leapt %d days, so only what had expired by %s is purged. "
            "If it is right, run `upcard manage purge --trust-clock`.",
            (now - up_to).days,
            up_to.date(),
        )
    return up_to


def _last_sign_of_life() -> datetime | None:
    migrated = MigrationRecorder(connection).migration_qs.values_list("applied", flat=True).last()
    played = Round.objects.values_list("played_at", flat=True).last()
    return max(filter(None, (migrated, played)), default=None)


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
