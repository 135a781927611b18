"""Django's SQLite backend, with `game.sql.checkpoint` in place of SQLite's own checkpoints."""

import logging
from pathlib import Path
from typing import Any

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

    def commit(self) -> None:
        super().commit()
        try:
            if Path(f"{self.settings_dict['NAME']}-wal").stat().st_size > LONGEST_LOG:
                sql.checkpoint(self, "PASSIVE")
        except OSError:  # The commit stands, so its caller must not hear of this.
            logger.exception("SQLite's log could not be copied into its file.")
