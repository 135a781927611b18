"""How the coach's views draw a page, link to other rules and refuse."""

from functools import wraps
from typing import Any, NamedTuple

from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from game.engine.errors import GameError
from game.engine.rules import NAMED, Rules, from_query
from game.responses import View, private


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
            context = {"title": "That did not work", "error": str(error)}
            return render(request, "coach/refused.html", context, status=400)

    return guarded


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
