"""Plain SQL, for the few statements that every move runs.

The ORM would spend longer composing them than the rest of the move takes.
"""

from typing import Any

from django.db import connection


def execute(statement: str, *values: int | str | None) -> None:
    with connection.cursor() as cursor:
        cursor.execute(statement, values)


def fetch(query: str, *values: int | str) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(query, values)
        return list(cursor.fetchall())
