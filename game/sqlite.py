"""SQLite's checkpoint."""

from typing import Literal

from django.db import OperationalError
from django.db.backends.base.base import BaseDatabaseWrapper
from filelock import FileLock, Timeout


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
