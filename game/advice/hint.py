"""Hint: the chart in three tabs, open at the hand in play, for advice/_hint.html."""

from dataclasses import dataclass, replace

from game.advice.charts import Section, ShownCell, ShownChart, mark, plain_cell, shown_chart
from game.advice.reasons import spot_name
from game.engine.games import Kind
from game.engine.hand import total
from game.engine.moves import Decision, Move
from game.felt import words
from game.solver import Cell, Solution, best_move
from game.solver.ranking import NOISE


@dataclass(frozen=True, slots=True)
class Hint:
    """`move` is the best on offer; `spot` names the hand's cell in the chart."""

    chart: ShownChart
    tabs: tuple[Section, ...]
    open: str
    move: Move | None = None
    name: str = ""
    spot: str = ""
    note: str = ""


def hint(solution: Solution, decision: Decision | None = None, kind: Kind = Kind.POINTS) -> Hint:
    place = solution.cell(decision) if decision else None
    move = solution.chart_move(decision) if decision else None
    if decision is None or place is None or move is None:
        chart = shown_chart(solution, compact=True)
        whole = Hint(chart, chart.sections, "hard")
        return whole if decision is None else _before_play(whole, solution, decision, kind)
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
    note = "" if first is move else f"The first choice, {first}, is not on offer."
    values = solution.values(decision)
    if values[best := best_move(values)] - values[move] > NOISE:
        note = f"The chart says {move} for the average hand, but your exact cards overrule it."
    return Hint(chart, tabs, section, best, words.move_name(best), spot_name(decision, cards), note)


def _before_play(whole: Hint, solution: Solution, decision: Decision, kind: Kind) -> Hint:
    """Insurance has no cell, so the chart opens on the tab that the hand will need next."""
    best = best_move(solution.values(decision))
    soft = "soft" if total(decision.cards).soft else "hard"
    return replace(
        whole,
        open="pairs" if solution.rules.is_pair(*decision.cards) else soft,
        move=best,
        name=words.move_name(best, kind),
        spot=spot_name(decision)
        if Move.EVEN_MONEY in decision.moves
        else "The dealer shows an ace",
        note="The chart is for the moves that follow; Why? has the odds.",
    )
