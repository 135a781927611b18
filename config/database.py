"""Sharing the database with other instances, and getting over its faults."""

import selectors
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from django import db
from django.core.exceptions import ImproperlyConfigured
from django.core.signals import request_started
from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from django.utils.crypto import salted_hmac

START_LOCK = int.from_bytes(b"upcard")
KEY_LABEL = "upcard key "
LONGEST_SILENCE = 8  # Seconds: longer than a lock is waited for.

# Stopped, locked, full or read-only. The other errors are faults of the site's own.
OUTAGES = (db.OperationalError, db.InterfaceError, db.InternalError)

_held_open: list[BaseDatabaseWrapper] = []


@contextmanager
def turn_to_start() -> Iterator[None]:
    """Instances started together on one PostgreSQL take turns, so only the first migrates."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SET lock_timeout = 0")
            cursor.execute("SELECT pg_advisory_lock(%s)", [START_LOCK])
            cursor.execute("RESET lock_timeout")
    try:
        yield
    finally:
        connection.close()  # And the lock goes with it.


def join_other_instances() -> None:
    """Refuse to run beside an instance with another secret key: each would sign accounts out.

    An instance names its connections after its key, and holds one open while it runs.
    """
    if connection.vendor != "postgresql":
        return
    label = KEY_LABEL + salted_hmac(__name__, "label", algorithm="sha256").hexdigest()[:12]
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database()"
            " AND starts_with(application_name, %s) AND application_name <> %s",
            [KEY_LABEL, label],
        )
        if cursor.fetchone():
            raise ImproperlyConfigured(
                "Another instance is running on this database with a different secret key. "
                "Give them all one UPCARD_SECRET_KEY; to change it, stop them all first."
            )
    connection.settings_dict["OPTIONS"].setdefault("application_name", label)
    _held_open.append(connection.copy())
    _held_open[-1].connect()


def watch_connections() -> None:
    """For serving only: a migration or an operator's command may take as long as it needs."""
    if connection.vendor == "postgresql":
        request_started.connect(_drop_if_hung_up)
        connection_created.connect(_limit_silence)


def settle() -> None:
    """Fold SQLite's log into its file, so that a stopped site is that one file."""
    if connection.vendor == "sqlite":
        with suppress(db.Error), connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint")
        connection.close()


def _drop_if_hung_up(**signal: Any) -> None:
    """Before each request, so that the first after PostgreSQL's restart does not fail.

    An idle connection has nothing to read unless it has ended. Looking costs no round trip,
    unlike CONN_HEALTH_CHECKS.
    """
    kept = db.connections["default"]
    if kept.connection is None:
        return
    with selectors.DefaultSelector() as selector:
        selector.register(kept.connection.fileno(), selectors.EVENT_READ)
        hung_up = selector.select(timeout=0)
    if hung_up:
        kept.close()


def _limit_silence(connection: BaseDatabaseWrapper, **signal: Any) -> None:
    """Give up on a frozen PostgreSQL, which runs no timeout of its own and never hangs up."""
    from psycopg import OperationalError, errors

    link = connection.connection
    wait = link.wait

    def wait_a_while(*args: Any, **kwargs: Any) -> Any:
        try:
            return wait(*args, **{"timeout": LONGEST_SILENCE} | kwargs)
        except errors._WaitTimeout:
            link.pgconn.finish()
            raise OperationalError(f"no answer in {LONGEST_SILENCE} seconds") from None

    if hasattr(errors, "_WaitTimeout"):  # Older releases of psycopg can only wait for ever.
        link.wait = wait_a_while
