"""Sharing the database with other instances, and knowing its outages."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress

from django import db
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.utils.crypto import salted_hmac

from game import sql

START_LOCK = int.from_bytes(b"upcard")
KEY_LABEL = "upcard key "

# Stopped, locked, full or read-only. The other errors are faults of the site's own.
OUTAGES = (db.OperationalError, db.InterfaceError, db.InternalError)

_held_open: list[BaseDatabaseWrapper] = []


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

    An instance names its connections after its key, and holds one open while it runs.
    A pooler's connections keep a name long after its instance has gone, so they tell nothing.
    """
    connection.ensure_connection()
    if connection.vendor != "postgresql" or getattr(connection, "pooled", False):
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


def settle() -> None:
    """Fold SQLite's log into its file, so that a stopped site is that one file."""
    if connection.vendor == "sqlite":
        with suppress(db.Error):
            sql.checkpoint(connection, "PASSIVE")
        connection.close()
