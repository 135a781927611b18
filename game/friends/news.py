"""What a page that polls has seen, so that a poll can tell in one query whether there is news."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.utils import timezone

NO_NEWS = 204
QUIET_AFTER = timedelta(hours=3)


class Seen(NamedTuple):
    """A new `phase` changes the whole page. Other news changes only a part of it.

    The page of a `quiet` room asks less often. It never stops, as the room may wake.
    """

    phase: str
    version: str
    quiet: bool

    def __str__(self) -> str:
        return f"{self.phase}-{self.version}{self.quiet:d}"


def is_quiet(active_at: datetime) -> bool:
    return timezone.now() - active_at > QUIET_AFTER
