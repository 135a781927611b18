"""Sharing the database with other instances, and knowing its outages."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import timedelta
from threading import Thread

from django import db
from django.apps import apps
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import connection
from django.db.models import Q
from django.db.models.functions import Now
from django.utils.crypto import salted_hmac

from game import sql

START_LOCK = int.from_bytes(b"upcard")
KEY_LAPSES_SECONDS = 10
OTHER_KEY = (
    "Another instance is running on this database with a different secret key. "
    "Give them all one UPCARD_SECRET_KEY; to change it, stop them all first."
)

# Stopped, locked, full or read-only. The other errors are faults of the site's own.
OUTAGES = (db.OperationalError, db.InterfaceError, db.InternalError)

logger = logging.getLogger(__name__)


@contextmanager
def turn_to_start(say: Callable[[str], None]) -> Iterator[None]:
    """Instances started together on one PostgreSQL take turns, so only the first migrates.

    The lock is a transaction's, on a connection of its own: PgBouncer would keep a session's.
    """
    with closing(connection), closing(connection.copy()) as holder:
        if holder.vendor != "postgresql":
            yield
            return
        holder.set_autocommit(False)
        with holder.cursor() as cursor:
            for limit in settings.POSTGRES_LIMITS:
                cursor.execute(f"SET LOCAL {limit} = 0")
            cursor.execute("SELECT pg_try_advisory_xact_lock(%s)", [START_LOCK])
            if not cursor.fetchone()[0]:
                say("Waiting for another instance to finish migrating the database.")
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [START_LOCK])
        yield
        holder.rollback()


def join_other_instances() -> None:
    """Refuse to run beside an instance with another secret key: each would sign accounts out.

    They tell each other through a row, since a pooler hides whose connections are whose.
    """
    give_up = time.monotonic() + KEY_LAPSES_SECONDS + 1
    while connection.vendor == "postgresql" and not _claim_key():
        if time.monotonic() > give_up:
            raise ImproperlyConfigured(OTHER_KEY)
        time.sleep(0.5)


def keep_key_claimed() -> None:
    """Started in each worker, as a thread would not survive gunicorn's fork."""

    def renew() -> None:
        while True:
            try:
                if not _claim_key():  # The other started while this one was cut off.
                    logger.error(OTHER_KEY)
            except db.Error:
                connection.close()
            time.sleep(KEY_LAPSES_SECONDS / 3)

    if connection.vendor == "postgresql":
        Thread(target=renew, name="key", daemon=True).start()


def _claim_key() -> bool:
    mark = salted_hmac(__name__, "mark", algorithm="sha256").hexdigest()
    claim, lapse = {"mark": mark, "seen_at": Now()}, timedelta(seconds=KEY_LAPSES_SECONDS)
    rows = apps.get_model("accounts.KeyInUse").objects
    free = Q(mark=mark) | ~Q(seen_at__range=(Now() - lapse, Now() + lapse))
    return bool(rows.filter(free).update(**claim)) or (
        rows.get_or_create(pk=1, defaults=claim)[0].mark == mark
    )


def settle() -> None:
    """Fold SQLite's log into its file, so that a stopped site is that one file."""
    if connection.vendor == "sqlite":
        with suppress(db.Error):
            sql.checkpoint(connection, "PASSIVE")
        connection.close()
