"""What a relative adds to the two-card chart: free hands, bonuses in reach, rescues, more cards."""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from game.engine.hand import Outcome, total
from game.engine.moves import Move
from game.engine.rules import Rules
from game.engine.settlement import pays
from game.solver.chart import Cell, Chart, Rows, draw_chart, draw_row, total_row
from game.solver.deals import by_suits, deals
from game.solver.shoe import SIZE, Shoe
from game.solver.table import Table

# A bonus row is named by two cards that stand for it, such as 6S7S, and a rescue row by its points.
BONUS, RESCUE = "bonus", "rescue"
# Before the name of a usual section, for a free hand.
FREE = "free-"
# One more card then earns the largest bonus.
MOST_CARDS = 6


def with_relative_rows(rules: Rules, table: Table, chart: Chart, larger: dict[int, Chart]) -> Chart:
    sections = dict(chart.sections)
    if rules.variant.free_stakes:
        free = draw_chart(rules, table, 2, free=True)
        sections |= {FREE + section: rows for section, rows in free.sections.items()}
    if rules.variant.bonuses:
        sections |= {section: _with_changes(chart, section, larger) for section in ("hard", "soft")}
        sections[BONUS] = _bonus_rows(rules, table, chart)
    if rules.variant.rescue:
        sections[RESCUE] = _rescue_rows(rules, table)
    return Chart(sections)


def usual_place(row: str) -> tuple[str, str]:
    """The section and row that a bonus row is an exception to."""
    return ("pairs", row[0]) if row[0] == row[2] else total_row((row[:2], row[2:]))


def _with_changes(chart: Chart, section: str, larger: dict[int, Chart]) -> Rows:
    def changed(row: str, up: str, cell: Cell) -> Cell:
        first: Move = next(move for move in cell.ranking if move is not Move.SURRENDER)
        steps = [(2, first)]
        for size, each in larger.items():
            later = each.sections[section].get(row, {}).get(up)
            if later and later.move is not steps[-1][1]:
                steps.append((size, later.move))
        return replace(cell, changes=tuple(steps[1:]))

    return {
        row: {up: changed(row, up, cell) for up, cell in cells.items()}
        for row, cells in chart.sections[section].items()
    }


def _bonus_rows(rules: Rules, table: Table, chart: Chart) -> Rows:
    """Only those that differ somewhere from their usual row."""
    shoe, rows = Shoe.fresh(rules), {}
    for ranks in deals(rules, shoe, table, 2):
        for deal in by_suits(rules, shoe, ranks):
            name, cells = "".join(deal.cards), draw_row(rules, [deal], list(deal.values))
            section, row = usual_place(name)
            if any(cells[up].move is not chart.sections[section][row][up].move for up in cells):
                rows[name] = cells
    return rows


def _rescue_rows(rules: Rules, table: Table) -> Rows:
    """Averaged over the three-card hands of so many points, hard or soft."""
    rescued = np.full(SIZE, 2 * float(pays(rules, Outcome.RESCUE)))
    by_points = defaultdict(list)
    for deal in deals(rules, Shoe.fresh(rules), table, 3):
        values = {Move.STAND: 2 * deal.values[Move.STAND], Move.RESCUE: rescued}
        by_points[total(deal.cards).points].append(replace(deal, values=values))
    return {
        str(points): draw_row(rules, members, [Move.STAND, Move.RESCUE])
        for points, members in sorted(by_points.items())
    }
