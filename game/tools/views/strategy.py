"""/strategy/: the chart and edge of any rules, alone or beside a second set, and its card."""

from functools import partial
from typing import Any

from django.http import HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from game.advice.charts import ShownCell, ShownChart, mark, mark_of, shown_chart
from game.advice.figures import edge_words
from game.advice.insurance import Insurance
from game.advice.pocket_card import pocket_card
from game.advice.relative_summary import exceptions, free_summary
from game.advice.solution_cache import solution_for
from game.advice.summary import summary
from game.display.addresses import hand_address
from game.display.components import pills
from game.display.rulebook import rule_lines
from game.engine.errors import RuleError
from game.engine.rules import Rules, read_rules, rule_params
from game.responses import Request, address, wants_json
from game.solver import Cell, Solution
from game.solver.chart import USUAL_ROWS, Rows
from game.solver.relative_rows import RESCUE
from game.tools.comparison import Comparison, compare, shown_comparison
from game.tools.rules_form import live_page, salvaged

# The second set's parameters are the first's with this in front: vs_rules=tough&vs_decks=2.
SECOND = "vs_"


@require_safe
def strategy(request: Request) -> HttpResponse:
    comparing = bool(rule_params(request.GET, SECOND))
    try:
        rules = read_rules(request.GET)
        other = read_rules(request.GET, SECOND) if comparing else None
    except RuleError as error:
        if wants_json(request):
            raise
        other = salvaged(request.GET, SECOND) if comparing else None
        return _page(request, salvaged(request.GET), other, {"error": str(error)})
    solution = solution_for(rules, request)
    comparison = compare(solution, other, request) if other else None
    if wants_json(request):
        return JsonResponse(_as_json(solution, comparison))
    chart = _linked_chart(solution, comparison)
    larger = [_linked_chart(solution, comparison, n) for n in range(3, rules.charlie or 3)]
    edge, shown = edge_words(solution.expectation), comparison and shown_comparison(comparison)
    readout = f"{rules.name}: {edge.short}"
    results = {
        "edge": edge,
        "readout": f"{readout}. {shown.second}: {shown.edge.short}" if shown else readout,
        "chart": chart,
        "sentences": summary(solution),
        "exceptions": exceptions(solution),
        "free_chart": _linked_chart(solution, comparison, free=True),
        "free_sentences": free_summary(solution),
        "charlie_charts": larger,
        "insurance": Insurance(rules, bet=100),
        "comparison": shown,
    }
    return _page(request, rules, other, results)


@require_safe
def card(request: Request) -> HttpResponse:
    context: dict[str, Any] = {"rules": salvaged(request.GET)}
    try:
        context["card"] = pocket_card(solution_for(read_rules(request.GET), request))
    except RuleError as error:
        context["error"] = str(error)
    return live_page(request, "tools/pocket_card.html", context, request.get_full_path())


def _address(rules: Rules, other: Rules | None = None) -> str:
    second = "".join(f"&{SECOND}{pair}" for pair in other.address.split("&")) if other else ""
    return address("tools:strategy", query=rules.address + second)


def _page(
    request: Request, rules: Rules, other: Rules | None, results: dict[str, Any]
) -> HttpResponse:
    context = {
        "title": f"Strategy chart: {rules.name} rules" if request.GET else "Strategy chart",
        "rules": rules,
        "lines": rule_lines(rules),
        "second": other,
        "second_lines": other and rule_lines(other),
        "second_prefix": SECOND,
        "rivals": pills(other, partial(_address, rules)),
    }
    return live_page(request, "tools/strategy.html", context | results, _address(rules, other))


def _linked_chart(
    solution: Solution, comparison: Comparison | None, cards: int = 2, *, free: bool = False
) -> ShownChart:
    differing = comparison.cells if comparison else {}

    def draw(section: str, row: str, up: str, cell: Cell) -> ShownCell:
        moves = differing.get((cards, section, row, up))
        hand, doubled = ",".join(cell.example), section == RESCUE
        return ShownCell(
            mark_of(cell),
            href=hand_address(solution.rules, hand, up, doubled=doubled, free=free),
            other=mark(moves[1]) if moves else None,
        )

    return shown_chart(solution, cards, compact=True, draw=draw, free=free)


def _as_json(solution: Solution, comparison: Comparison | None = None) -> dict[str, Any]:
    reply = {
        "rules": solution.rules.stored,
        "expectation": solution.expectation,
        "chart": solution.chart.first_choices(),
        "summary": [sentence.entry for sentence in summary(solution)],
    }
    by_cards = {cards: _moves(chart.sections) for cards, chart in solution.charts.items()}
    further = {key: rows for key, rows in by_cards.pop(2).items() if key not in USUAL_ROWS}
    if by_cards:
        reply["charlie_charts" if solution.rules.charlie else "charts_by_cards"] = by_cards
    if further:
        sentences = (*exceptions(solution), *free_summary(solution))
        reply |= {"further_chart": further, "further_summary": [each.entry for each in sentences]}
    if comparison:
        reply["vs"] = _as_json(comparison.second) | {"gains": comparison.gains}
    return reply


def _moves(sections: dict[str, Rows]) -> dict[str, Any]:
    return {
        section: {row: {up: cell.move for up, cell in cells.items()} for row, cells in rows.items()}
        for section, rows in sections.items()
        if rows
    }
