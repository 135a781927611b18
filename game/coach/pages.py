"""How the coach's views read a number or a choice, draw a page, link to other rules and refuse."""

from collections.abc import Iterable
from contextlib import suppress
from functools import wraps
from typing import Any, NamedTuple, TypeVar

from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from game.engine.errors import BetError, GameError, quoted
from game.engine.notation import plain, read_decimal
from game.engine.rules import NAMED, Rules, from_query
from game.responses import View, private

_Choice = TypeVar("_Choice")


class Elsewhere(NamedTuple):
    rules: str
    href: str


def coach_page(view: View) -> View:
    """Never cached, and whatever the engine refuses is said on a page with status 400."""

    @private
    @wraps(view)
    def guarded(request: HttpRequest, **parts: str) -> HttpResponse:
        try:
            return view(request, **parts)
        except GameError as error:
            context = {"title": "That did not work", "error": str(error), "noindex": True}
            return render(request, "coach/refused.html", context, status=400)

    return guarded


def unlisted(request: HttpRequest, template: str, title: str, **context: Any) -> HttpResponse:
    return render(request, template, {"title": title, "noindex": True, **context})


def read_number(params: QueryDict, name: str) -> int | None:
    if not (typed := plain(params.get(name, ""))):
        return None
    with suppress(BetError):
        if (number := read_decimal(typed, name)).denominator == 1 and abs(number) < 10**9:
            return int(number)
    raise GameError(f"The {name} must be a whole number of up to 9 digits, not {quoted(typed)}.")


def required_number(params: QueryDict, name: str) -> int:
    if (number := read_number(params, name)) is None:
        raise GameError(f"The {name} is missing.")
    return number


def read_choice(
    params: QueryDict, name: str, choices: Iterable[_Choice], what: str = ""
) -> _Choice:
    """The first is the usual one. `what` names the choice, where its field's name would not do."""
    offered = {str(choice): choice for choice in choices}
    typed = plain(params.get(name, "")).lower() or next(iter(offered))
    if typed not in offered:
        raise GameError(
            f"There is no {what or name} called {quoted(typed)}. Choose from {', '.join(offered)}."
        )
    return offered[typed]


def elsewhere(
    rows: QuerySet[Any], rules: Rules, page: str, field: str = "rules"
) -> list[Elsewhere]:
    """Progress is kept by rule set. These are the rows' other rules, the most used first.

    `page` ends in ? or &.
    """
    others = rows.exclude(**{field: rules.stored}).values_list(field)
    most_used = others.annotate(rows=Count("pk")).order_by("-rows", field)[: len(NAMED)]
    found = (from_query(stored) for stored, _ in most_used)
    return [Elsewhere(each.name, page + each.address) for each in found]
