"""Progress is kept for each rule set, so a page under one of them links to the others."""

from typing import Any, NamedTuple

from django.db.models import Count, QuerySet

from game.engine.rules import NAMED, Rules, from_query


class Elsewhere(NamedTuple):
    rules: str
    href: str


def elsewhere(
    rows: QuerySet[Any], rules: Rules, page: str, field: str = "rules"
) -> list[Elsewhere]:
    """The other rules that these rows have, the most used first. `page` ends in ? or &."""
    others = rows.exclude(**{field: rules.stored}).values_list(field)
    most_used = others.annotate(rows=Count("pk")).order_by("-rows", field)[: len(NAMED)]
    found = (from_query(stored) for stored, _ in most_used)
    return [Elsewhere(each.name, page + each.address) for each in found]
