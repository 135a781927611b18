"""A seat stored by an earlier release is brought up to date as it is read, a version at a time."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any

from game.seat.saved import DAMAGE


def _add_rules_and_corrections(seat: dict[str, Any]) -> None:
    """A player who had set their switches does not get a coach unasked."""
    seat["rules"] = {}
    if seat["preferences"]:
        seat["preferences"]["corrections"] = False


# The first changes a seat of version 1 into version 2, and so on. Only ever add to the end.
UPGRADES: list[Callable[[dict[str, Any]], None]] = [_add_rules_and_corrections]


class LaterSeatError(Exception):
    """A later release saved this seat. Nothing here may read it, or write over it."""


def current_version() -> int:
    return len(UPGRADES) + 1


def upgraded(data: Any) -> Any:
    """The seat in today's form, or None if it is damaged. `data` itself is never changed."""
    version = data.get("version") if isinstance(data, dict) else None
    if type(version) is not int or version < 1:
        return None
    if version > current_version():
        raise LaterSeatError(f"A seat has version {version}, which this release cannot read.")
    try:
        for upgrade in UPGRADES[version - 1 :]:
            data = deepcopy(data) | {"version": data["version"] + 1}
            upgrade(data)
    except DAMAGE:
        return None
    return data
