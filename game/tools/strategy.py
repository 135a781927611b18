"""/strategy/: the chart and the edge of any rules, alone or beside a second set."""

from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from game.advice.charts import ShownCell, ShownChart, mark, shown_chart
from game.advice.edge import edge_words
from game.advice.solutions import solution_for
from game.engine.errors import RuleError
from game.engine.rules import Rules, read_rules
from game.felt.replies import json_refusal, wants_json
from game.solver import Cell, Solution
from game.tools.comparison import Comparison, compare, shown_comparison
from game.tools.insurance import arithmetic
from game.tools.rules_form import KEYS, live_page, pills, rules_form, salvaged

# The second set's parameters are the first's with this in front: vs_rules=tough&vs_decks=2.
SECOND = "vs_"

DESCRIPTION = (
    "The exact blackjack strategy chart and house edge for any rules, "
    "worked out as you change them. Compare two rule sets, or print the chart."
)


@require_safe
def strategy(request: HttpRequest) -> HttpResponse:
    comparing = any(request.GET.get(SECOND + key, "").strip() for key in KEYS)
    try:
        rules = read_rules(request.GET)
        other = read_rules(request.GET, SECOND) if comparing else None
    except RuleError as error:
        if wants_json(request):
            return json_refusal(error)
        other = salvaged(request.GET, SECOND) if comparing else None
        return _page(request, salvaged(request.GET), other, {"error": str(error)})
    solution = solution_for(rules, request)
    comparison = compare(solution, other, request) if other else None
    if wants_json(request):
        return JsonResponse(_as_json(solution, comparison))
    chart, *larger = (_linked_chart(solution, cards, comparison) for cards in solution.charts)
    results = {
        "edge": edge_words(solution.expectation),
        "chart": chart,
        "charlie_charts": larger,
        "insurance": arithmetic(rules),
        "comparison": comparison and shown_comparison(comparison),
    }
    return _page(request, rules, other, results)


def _address(rules: Rules, other: Rules | None = None) -> str:
    second = "".join(f"&{SECOND}{key}={word}" for key, word in other.params) if other else ""
    return f"/strategy/?{rules.query}{second}"


def _page(
    request: HttpRequest, rules: Rules, other: Rules | None, results: dict[str, Any]
) -> HttpResponse:
    context = {
        "title": f"Strategy chart: {rules.name} rules" if request.GET else "Strategy chart",
        "description": DESCRIPTION,
        "form": rules_form(rules, partial(_address, other=other)),
        "second_form": other and rules_form(other, partial(_address, rules)),
        "second_prefix": SECOND,
        "rivals": pills(other, partial(_address, rules)),
    }
    return live_page(request, "tools/strategy.html", context | results, _address(rules, other))


def _linked_chart(solution: Solution, cards: int, comparison: Comparison | None) -> ShownChart:
    differing = comparison.cells if comparison else {}
    query = solution.rules.query

    def draw(section: str, row: str, up: str, cell: Cell) -> ShownCell:
        moves = differing.get((cards, section, row, up))
        return ShownCell(
            mark(cell.move, cell.fallback),
            href=f"/hand/?{query}&hand={','.join(cell.example)}&up={up}",
            other=mark(moves[1]) if moves else None,
        )

    return shown_chart(solution, cards, draw=draw)


def _as_json(solution: Solution, comparison: Comparison | None = None) -> dict[str, Any]:
    reply = {
        "rules": solution.rules.query,
        "expectation": solution.expectation,
        "chart": solution.chart.first_choices(),
    }
    if solution.rules.charlie:
        reply["charlie_charts"] = {
            cards: {
                section: {
                    row: {up: cell.move for up, cell in cells.items()}
                    for row, cells in rows.items()
                }
                for section, rows in chart.sections.items()
                if rows
            }
            for cards, chart in solution.charts.items()
            if cards > 2
        }
    if comparison:
        reply["vs"] = _as_json(comparison.second) | {"gains": comparison.gains}
    return reply
