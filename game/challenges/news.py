"""What a page that polls has seen, so that a poll can tell in one query whether there is news."""

from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from game.challenges import room
from game.challenges.models import Challenge

QUIET_AFTER = timedelta(hours=3)


class Seen(NamedTuple):
    """A new `phase` changes the whole page. Other news changes only the list of who is here.

    The page of a `quiet` room asks less often. It never stops, as the room may wake.
    """

    phase: str
    version: str
    quiet: bool

    def __str__(self) -> str:
        return f"{self.phase}-{self.version}{self.quiet:d}"


def seen_of(challenge: Challenge) -> Seen:
    ends = f"{challenge.revealed:d}{challenge.closed:d}{bool(challenge.rematch_id):d}"
    return Seen(
        f"{challenge.round}.{ends}",
        f"{challenge.version}.{room.is_overdue(challenge):d}",
        timezone.now() - challenge.active_at > QUIET_AFTER,
    )
