"""A visitor's own rules, for the header's links and for every page that takes rules."""

from contextlib import suppress
from functools import cache
from typing import Any

from django.http import HttpRequest

from game.engine.rules import STANDARD, Rules, names_rules, read_rules
from game.seat.seat import Seat
from game.seat.storage import look
from game.seat.upgrades import LaterSeatError


def rules_asked(request: HttpRequest, seat: Seat) -> Rules:
    """Those of a form or in the address, or else the visitor's own."""
    if request.method == "POST":
        return read_rules(request.POST)
    return read_rules(request.GET) if names_rules(request.GET) else seat.rules


def context(request: HttpRequest) -> dict[str, Any]:
    """A template calls `my_rules` only if it needs them."""

    @cache
    def my_rules() -> Rules:
        with suppress(LaterSeatError, AttributeError):  # An error page may have no session.
            return look(request).rules
        return STANDARD

    return {"my_rules": my_rules}
