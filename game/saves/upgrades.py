"""Saves from an earlier release are brought up to date as they are read, a version at a time."""

from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from typing import Any

from game.saves.saved_game import DAMAGE


def _add_rules_and_corrections(saves: dict[str, Any]) -> None:
    """A player who had set their switches does not get a coach unasked."""
    saves["rules"] = {}
    if saves["preferences"]:
        saves["preferences"]["corrections"] = False


def _add_boxes(saves: dict[str, Any]) -> None:
    """A game's one bet becomes its one box."""

    def boxed(game: Any) -> Any:
        with suppress(*DAMAGE):  # It stays as it is, to be set aside when it is read.
            fresh = {key: value for key, value in game.items() if key != "last_bet"}
            fresh["last_bets"] = f"{game['last_bet']:d}/0/0" if game["last_bet"] else ""
            fresh["tapped"] = [[chip, "box-1"] for chip in game["tapped"]]
            if game["round"] is not None:
                fresh["round"] = dict(game["round"])
                fresh["round"]["boxes"] = f"{fresh['round'].pop('bet'):d}/0/0"
            return fresh | {"seating": None}
        return game

    saves["games"] = {game_type: boxed(game) for game_type, game in saves["games"].items()}
    saves["waiting"] = list(map(boxed, saves["waiting"]))


# The first changes saves of version 1 into version 2, and so on. Only ever add to the end.
UPGRADES: list[Callable[[dict[str, Any]], None]] = [_add_rules_and_corrections, _add_boxes]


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
