"""Plain SQL, for the few statements that every move runs.

The ORM would spend longer composing them than the rest of the move takes.
"""

from typing import Any

from django.db import connection


def execute(statement: str, *values: int | str | None) -> None:
    with connection.cursor() as cursor:
        cursor.execute(statement, values)


def fetch(query: str, *values: int | str | None, lock: bool = False) -> list[tuple[Any, ...]]:
    """SQLite has no row locks, and needs none: its transactions take turns."""
    if lock and connection.features.has_select_for_update:
        query += " FOR UPDATE"
    with connection.cursor() as cursor:
        cursor.execute(query, values)
        return list(cursor.fetchall())
