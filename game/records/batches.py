"""Read a long history a little at a time, with no cursor left open in between.

An open cursor would keep SQLite's log from being emptied, and does not survive PgBouncer.
"""

from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet

BATCH = 500


def in_batches(rows: QuerySet[Any], source: QuerySet[Any]) -> Iterator[Any]:
    """The rows that there are now, in their order, less any that are deleted meanwhile.

    They are read from `source`, which has no filter, so that the database finds each by its key.
    """
    keys = list(rows.values_list("pk", flat=True))
    for start in range(0, len(keys), BATCH):
        batch = keys[start : start + BATCH]
        found = source.in_bulk(batch)
        yield from (found[key] for key in batch if key in found)
