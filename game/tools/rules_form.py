"""The rules form of /strategy/ and /hand/, and the addresses that it leads to."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import patch_vary_headers

from game.engine.errors import RuleError
from game.engine.rules import CHOICES, READY_MADE, STANDARD, Rules, read_rules
from game.felt.rulebook import RuleLine, rule_lines

KEYS = ("rules", *CHOICES)


class Pill(NamedTuple):
    name: str
    href: str
    current: bool


@dataclass(frozen=True, slots=True)
class RulesForm:
    name: str
    query: str
    pills: tuple[Pill, ...]
    lines: list[RuleLine]


def rules_form(rules: Rules, address: Callable[[Rules], str]) -> RulesForm:
    """`address` is this page's, under other rules."""
    return RulesForm(rules.name, rules.query, pills(rules, address), rule_lines(rules))


def pills(rules: Rules | None, address: Callable[[Rules], str]) -> tuple[Pill, ...]:
    return tuple(Pill(each.name, address(each), each == rules) for each in READY_MADE.values())


def salvaged(params: Mapping[str, Any], prefix: str = "") -> Rules:
    """The rules less any that cannot be read, so that one mistake does not empty the form."""
    rules, kept = STANDARD, dict[str, Any]()
    for key in KEYS:
        with suppress(RuleError):
            rules = read_rules(tried := kept | {key: params.get(prefix + key, "")})
            kept = tried
    return rules


def live_page(
    request: HttpRequest, template: str, context: dict[str, Any], address: str
) -> HttpResponse:
    """htmx takes the parts that it needs from the whole page, and shows `address` as its own."""
    context |= {"noindex": bool(request.GET), "address": address}
    response = render(request, template, context, status=400 if context.get("error") else 200)
    if getattr(request, "htmx", False):
        response["HX-Replace-Url"] = address
    patch_vary_headers(response, ("HX-Request",))
    return response
