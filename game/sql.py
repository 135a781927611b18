"""Plain SQL, for reading a session and an account's saves, and SQLite's checkpoint.

The ORM would add a fifth to a warm page of the guide for each read, and miss its target.
"""

from typing import Any, Literal

from django.db import OperationalError, connection
from django.db.backends.base.base import BaseDatabaseWrapper
from filelock import FileLock, Timeout


def locking(query: str) -> str:
    """A plain FOR UPDATE would also hold up whoever only points at the row, and so deadlock.

    SQLite has no row locks, and needs none: its transactions take turns.
    """
    return f"{query} FOR NO KEY UPDATE" if connection.features.has_select_for_update else query


def read(query: str, key: int | str | None, *, lock: bool) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(locking(query) if lock else query, [key])
        return list(cursor.fetchall())


def checkpoint(database: BaseDatabaseWrapper, mode: Literal["PASSIVE", "TRUNCATE"]) -> bool:
    """Copy SQLite's log into its file. False if that was held up. Start one in no other way.

    Before 3.51.3, a commit that resets the log just as a checkpoint starts can corrupt the file
    (sqlite.org/wal.html#walresetbug). Only a log that has been wholly copied can be reset. So
    checkpoints take turns, and each first adds a page to the log, which none but itself can copy.
    """
    turn = FileLock(f"{database.settings_dict['NAME']}-checkpoint.lock", blocking=False)
    try:
        with turn, database.cursor() as cursor:
            cursor.execute("PRAGMA user_version = 0")
            return not cursor.execute(f"PRAGMA wal_checkpoint({mode})").fetchone()[0]
    except (Timeout, OperationalError):
        return False
