"""Saves from an earlier release are brought up to date as they are read, a version at a time."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any

from game.saves.saved_game import DAMAGE


def _add_rules_and_corrections(saves: dict[str, Any]) -> None:
    """A player who had set their switches does not get a coach unasked."""
    saves["rules"] = {}
    if saves["preferences"]:
        saves["preferences"]["corrections"] = False


# The first changes saves of version 1 into version 2, and so on. Only ever add to the end.
UPGRADES: list[Callable[[dict[str, Any]], None]] = [_add_rules_and_corrections]


class LaterSavesError(Exception):
    """A later release saved these. Nothing here may read them, or write over them."""


def current_version() -> int:
    return len(UPGRADES) + 1


def upgraded(data: Any) -> Any:
    """The saves in today's form, or None if they are damaged. `data` itself is never changed."""
    version = data.get("version") if isinstance(data, dict) else None
    if type(version) is not int or version < 1:
        return None
    if version > current_version():
        raise LaterSavesError(f"Saves have version {version}, which this release cannot read.")
    try:
        for upgrade in UPGRADES[version - 1 :]:
            data = deepcopy(data) | {"version": data["version"] + 1}
            upgrade(data)
    except DAMAGE:
        return None
    return data
