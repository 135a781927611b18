"""What a page that polls has seen, so that a poll can tell in one query whether there is news."""

from typing import NamedTuple

from game.challenges import room
from game.challenges.models import Challenge


class Seen(NamedTuple):
    """A new `phase` changes the whole page. Other news changes only the list of who is here."""

    phase: str
    version: str

    def __str__(self) -> str:
        return f"{self.phase}-{self.version}"


def seen_of(challenge: Challenge) -> Seen:
    ends = f"{challenge.revealed:d}{challenge.closed:d}{bool(challenge.rematch_id):d}"
    overdue = room.is_overdue(challenge.round, challenge.moved_on_at)
    return Seen(f"{challenge.round}.{ends}", f"{challenge.version}.{overdue:d}")
