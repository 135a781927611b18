"""The few things that can be said at a table. There is no free chat."""

from typing import NamedTuple

from game.engine.errors import MoveError
from game.forms import read_choice
from game.friends.tables import keeping
from game.friends.tables.felt import keys_on_felt
from game.friends.tables.models import Friend, Table

REACTIONS = {
    "luck": "Good luck!",
    "nice": "Nice!",
    "ouch": "Ouch!",
    "close": "So close!",
    "wow": "Wow!",
    "thanks": "Good game!",
}
SECONDS_APART, SECONDS_HEARD = 1.5, 8


class Said(NamedTuple):
    """`id` is new with each, so that a script shows it once."""

    id: str
    box: int
    name: str
    text: str


def react(table: Table, friend: Friend, typed: str) -> None:
    """One that comes too soon after the last is let go."""
    reaction = read_choice(typed, "reaction", REACTIONS)
    if table.state.seat(friend.key) is None:
        raise MoveError("Only those with a seat can react.")
    if abs(keeping.now() - friend.reacted_at) >= SECONDS_APART:
        friend.reaction, friend.reacted_at = reaction, keeping.now()
        friend.save(update_fields=["reaction", "reacted_at"])
        keeping.announce(table)


def just_said(table: Table, me: str) -> tuple[Said, ...]:
    boxes = {key: box for box, key in enumerate(keys_on_felt(table.state, me))}
    since = keeping.now() - SECONDS_HEARD
    return tuple(
        Said(f"{each.reacted_at:.3f}", box, each.name, REACTIONS[each.reaction])
        for each in table.everyone
        if each.reaction and each.reacted_at > since and (box := boxes.get(each.key)) is not None
    )
