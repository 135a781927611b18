"""Django's SQLite backend, with `game.sql.checkpoint` in place of SQLite's own checkpoints."""

import logging
from pathlib import Path
from time import monotonic
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base

from game import sql

LONGEST_LOG = 4 * 1024 * 1024

PRAGMAS = (
    "journal_mode = WAL",
    "synchronous = FULL",  # Or a power cut could undo a move that has been shown.
    "secure_delete = ON",  # Not every build overwrites what is deleted unasked.
    "wal_autocheckpoint = 0",
    f"journal_size_limit = {LONGEST_LOG}",  # So the file is longer only while the log is.
)

logger = logging.getLogger(__name__)


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        connection = super().get_new_connection(conn_params)
        for pragma in PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")
        return connection

    def _start_transaction_under_autocommit(self) -> None:
        """With no row locks, a transaction takes the write lock at once, and others wait.

        SQLite's own wait slows to one try in 100 ms, and so loses to a job that writes often.
        """
        patience, begun = self.settings_dict["OPTIONS"]["timeout"], monotonic()
        self.connection.execute("PRAGMA busy_timeout = 8")
        try:
            while not self.connection.in_transaction:
                try:
                    # Left open, it could be collected by the thread that it waits for.
                    with self.cursor() as cursor:
                        cursor.execute("BEGIN IMMEDIATE")
                except OperationalError as error:
                    if "locked" not in str(error) or monotonic() - begun > patience:
                        raise
        finally:
            self.connection.execute(f"PRAGMA busy_timeout = {1000 * patience:.0f}")

    def commit(self) -> None:
        super().commit()
        try:
            if Path(f"{self.settings_dict['NAME']}-wal").stat().st_size > LONGEST_LOG:
                sql.checkpoint(self, "PASSIVE")
        except OSError:  # The commit stands, so its caller must not hear of this.
            logger.exception("SQLite's log could not be copied into its file.")
