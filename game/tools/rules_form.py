"""The form of a tool, which redraws its page whenever a rule is changed."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.cache import patch_vary_headers
from django_htmx.http import replace_url

from game.engine.errors import RuleError
from game.engine.rules import CHOICES, STANDARD, Rules, read_rules, rule_params
from game.responses import Request

KEYS = ("rules", *CHOICES)


def salvaged(params: Mapping[str, Any], prefix: str = "") -> Rules:
    """The rules less any that cannot be read, so that one mistake does not empty the form."""
    typed, rules, kept = rule_params(params, prefix), STANDARD, dict[str, str]()
    for key in sorted(typed, key=KEYS.index):
        with suppress(RuleError):
            rules = read_rules(tried := kept | {key: typed[key]})
            kept = tried
    return rules


def live_page(
    request: Request, template: str, context: dict[str, Any], address: str
) -> HttpResponse:
    """htmx takes the parts that it needs from the whole page, and shows `address` as its own."""
    status = 400 if context.get("error") else 200
    response = render(request, template, context | {"address": address}, status=status)
    if request.htmx:
        replace_url(response, address)
    patch_vary_headers(response, ("HX-Request",))
    return response
