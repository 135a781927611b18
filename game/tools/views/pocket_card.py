"""/strategy/card/: the chart for a phone's screen or a wallet."""

from typing import Any

from django.http import HttpResponse
from django.views.decorators.http import require_safe

from game.advice import pocket
from game.advice.solution_cache import solution_for
from game.engine.errors import RuleError
from game.engine.rules import read_rules
from game.responses import Request
from game.tools.rules_form import live_page, salvaged

PAGE = {
    "title": "Pocket strategy card",
    "description": "The blackjack chart for your rules, on one phone screen or at wallet size.",
}


@require_safe
def pocket_card(request: Request) -> HttpResponse:
    context: dict[str, Any] = PAGE | {"rules": salvaged(request.GET)}
    try:
        context["card"] = pocket.pocket_card(solution_for(read_rules(request.GET), request))
    except RuleError as error:
        context["error"] = str(error)
    return live_page(request, "tools/pocket_card.html", context, request.get_full_path())
