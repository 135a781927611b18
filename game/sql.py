"""Plain SQL, for the few statements that every move runs.

The ORM would spend longer composing them than the rest of the move takes. Each package keeps
its own in `queries.py`.
"""

from typing import Any

from django.db import connection


def run(query: str, *values: int | str | None, lock: bool = False) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(locking(query) if lock else query, values)
        return list(cursor.fetchall()) if cursor.description else []


def locking(query: str) -> str:
    """A plain FOR UPDATE would also hold up whoever only points at the row, and so deadlock.

    SQLite has no row locks, and needs none: its transactions take turns.
    """
    return f"{query} FOR NO KEY UPDATE" if connection.features.has_select_for_update else query
