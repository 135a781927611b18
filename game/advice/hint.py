"""Hint: the chart in three tabs, open at the hand in play, for advice/_hint.html."""

from dataclasses import dataclass, replace

from game.advice.charts import Section, ShownCell, ShownChart, mark, plain_cell, shown_chart, verb
from game.advice.reasons import facing, spot_name
from game.engine.hand import total
from game.engine.moves import Decision
from game.solver import Cell, Solution


@dataclass(frozen=True, slots=True)
class Hint:
    """`spot` names the hand's cell in the chart. The best move and its reason come from `Why`."""

    chart: ShownChart
    tabs: tuple[Section, ...]
    open: str = "hard"
    spot: str = ""
    note: str = ""


def hint(solution: Solution, decision: Decision | None = None) -> Hint:
    place = solution.cell(decision) if decision else None
    move = solution.chart_move(decision) if decision else None
    if decision is None or place is None or move is None:
        chart = shown_chart(solution, compact=True)
        whole = Hint(chart, chart.sections)
        return whole if decision is None else _before_play(whole, solution, decision)
    cards, section, row, up = place
    first = solution.charts[cards].sections[section][row][up].move

    def draw(at_section: str, at_row: str, at_up: str, cell: Cell) -> ShownCell:
        if (at_section, at_row, at_up) == (section, row, up):
            return ShownCell(mark(move), current=True)
        return plain_cell(at_section, at_row, at_up, cell)

    chart = shown_chart(solution, cards, compact=True, draw=draw)
    tabs = chart.sections
    if cards > 2:
        two_cards = shown_chart(solution)
        chart, tabs = replace(chart, key=two_cards.key), (*tabs, two_cards.sections[-1])
    note = "" if first is move else f"The chart’s first choice, {verb(first)}, is not on offer."
    return Hint(chart, tabs, section, spot_name(decision, cards), note)


def _before_play(whole: Hint, solution: Solution, decision: Decision) -> Hint:
    """Insurance has no cell, so the chart opens on the tab that the hand will need next."""
    soft = "soft" if total(decision.cards).soft else "hard"
    return replace(
        whole,
        open="pairs" if solution.rules.is_pair(*decision.cards) else soft,
        spot=facing(decision),
        note="The chart is for the moves that follow.",
    )
