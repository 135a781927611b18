"""/indices/: the true count at which each move changes, for any rules that can be counted."""

from typing import Any

from django.http import HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from game.advice.charts import shown_chart
from game.advice.solution_cache import indices_for, solution_for
from game.display.rulebook import rule_lines
from game.display.words import percent, signed
from game.engine.errors import GameError, RuleError, quoted
from game.engine.notation import plain
from game.engine.rules import Rules, read_rules
from game.responses import Request, address, wants_json
from game.solver.indices import WIDEST, Holds, Indices, nearest
from game.tools import index_chart
from game.tools.index_chart import Place
from game.tools.rules_form import live_page, salvaged

LISTED_FIRST = 20


@require_safe
def indices(request: Request) -> HttpResponse:
    try:
        rules = read_rules(request.GET)
        found = indices_for(rules, request)
    except RuleError as error:
        if wants_json(request):
            raise
        return _page(request, salvaged(request.GET), {"error": str(error)})
    if wants_json(request):
        return JsonResponse(_as_json(rules, found))
    try:
        chosen, fault = _chosen(request.GET.get("play", ""), found), ""
    except GameError as error:
        chosen, fault = _chosen("", found), str(error)
    return _page(request, rules, _results(request, rules, found, chosen) | {"error": fault})


def _address(rules: Rules, place: Place | None = None) -> str:
    play = f"&play={'-'.join(place)}#play" if place else ""
    return address("tools:indices", query=rules.address + play)


def _chosen(typed: str, found: Indices) -> Place:
    """The cell whose graph is open: `hard-16-T`, or by default that of the first play."""
    wanted = plain(typed).lower().replace("10", "t")
    for place in map(index_chart.place_of, found.plays):
        if wanted in ("", "-".join(place).lower().replace("10", "t")):
            return place
    raise GameError(f"These rules have no play called {quoted(typed)}. Choose one from the chart.")


def _page(request: Request, rules: Rules, results: dict[str, Any]) -> HttpResponse:
    context = {
        "title": f"Index plays: {rules.name} rules" if request.GET else "Index plays",
        "rules": rules,
        "lines": rule_lines(rules),
        "dealt_on": None if rules.can_be_counted else _address(rules.changed("shuffle", "quarter")),
        "in_blackjack": _address(rules.or_blackjack) if rules.is_relative else None,
    }
    return live_page(request, "tools/indices.html", context | results, _address(rules))


def _results(request: Request, rules: Rules, found: Indices, chosen: Place) -> dict[str, Any]:
    solution = solution_for(rules, request)
    plays = index_chart.shown_plays(found, lambda place: _address(rules, place))
    return {
        "chart": shown_chart(solution),
        "grids": index_chart.grids(solution, plays, chosen),
        "plays": plays,
        "first_plays": plays[:LISTED_FIRST],
        "other_plays": plays[LISTED_FIRST:],
        "opened": index_chart.plays_at(plays, chosen),
        "starred": any(play.holds is Holds.WITHOUT_SURRENDER for play in found.plays),
        "shares": {first: percent(share) for first, share in index_chart.shares(found).items()},
        "all_worth": index_chart.worth_in_bets(sum(play.worth for play in found.plays)),
        "rounds": index_chart.ROUNDS,
        "insurance": _insurance(found),
    }


def _insurance(found: Indices) -> dict[str, Any] | None:
    if found.insurance is None:
        return None
    even_money = None if found.even_money is None else nearest(found.even_money)
    return {
        "index": signed(nearest(found.insurance), 0),
        "count": signed(found.insurance, 2),
        "worth": index_chart.worth_in_bets(found.insurance_worth),
        "even_money": "" if even_money is None else signed(even_money, 0),
        "always_even_money": even_money is not None and even_money < -2 * WIDEST,
        "never_even_money": even_money is not None and even_money > 2 * WIDEST,
    }


def _as_json(rules: Rules, found: Indices) -> dict[str, Any]:
    fields = "tab", "row", "up", "below", "above", "count", "index", "holds", "worth"
    return {
        "rules": rules.stored,
        "insurance": found.insurance,
        "even_money": found.even_money,
        "plays": [{field: getattr(play, field) for field in fields} for play in found.plays],
        "shares": index_chart.shares(found),
    }
