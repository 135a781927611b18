"""A visitor's own rules, for the header's links and for every page that takes rules."""

from contextlib import suppress
from functools import cache
from typing import Any

from django.http import HttpRequest

from game.engine.rules import STANDARD, Rules, names_rules, read_rules
from game.saves.saves import Saves
from game.saves.storage import read_saves
from game.saves.upgrades import LaterSavesError


def rules_asked(request: HttpRequest, saves: Saves) -> Rules:
    """Those of a form or in the address, or else the visitor's own."""
    if request.method == "POST":
        return read_rules(request.POST)
    return read_rules(request.GET) if names_rules(request.GET) else saves.rules


def context(request: HttpRequest) -> dict[str, Any]:
    """A template calls `my_rules` only if it needs them."""

    @cache
    def my_rules() -> Rules:
        with suppress(LaterSavesError, AttributeError):  # An error page may have no session.
            return read_saves(request).rules
        return STANDARD

    return {"my_rules": my_rules}
