"""The named sets and a field for each rule, for components/_rules_picker.html."""

from collections.abc import Callable
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.template import Context, Variable, VariableDoesNotExist

from game.display.rulebook import rule_lines
from game.display.vocabulary import CHIPS, Vocabulary
from game.engine.rules import CASINO_TABLES, CUSTOM, NAMED, READY_MADE, STANDARD, Rules
from game.responses import address


class Pill(NamedTuple):
    name: str
    href: str
    current: bool


def rules_picker(
    context: Context, rules: Rules, then: str = "", live: bool = False, words: Vocabulary = CHIPS
) -> dict[str, Any]:
    """{% rules_picker rules %}, inside a form whose other fields go back to the page, or to `then`.

    A `live` picker posts through htmx as each rule is changed.
    """
    back = then or context["request"].path
    return {
        "rules": rules,
        "mine": my_rules(context),
        "custom": rules.named == CUSTOM,
        "groups": [("Upcard’s own", READY_MADE.items()), ("Casino tables", CASINO_TABLES.items())],
        "lines": rule_lines(rules, words),
        "action": address("table:choose_rules", query=urlencode({"then": back}, safe="/")),
        "live": live,
    }


def my_rules(context: Context) -> Rules:
    try:
        rules: Rules = Variable("my_rules").resolve(context)
    except VariableDoesNotExist:  # An error page may have no request.
        return STANDARD
    return rules


def my_url(context: Context, route: str) -> str:
    """{% my_url 'tools:strategy' %}: a tool's address, under the visitor's own rules."""
    rules = my_rules(context)
    return address(route, query="" if rules == STANDARD else rules.address)


def pills(rules: Rules | None, link: Callable[[Rules], str]) -> tuple[Pill, ...]:
    """Links to the named sets, where following one is no choice of one's own."""
    return tuple(Pill(each.name, link(each), each == rules) for each in NAMED.values())
