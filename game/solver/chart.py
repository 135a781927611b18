"""The strategy chart: for each total and up card, the move that is best on average."""

from collections import defaultdict
from dataclasses import dataclass, replace

import numpy as np

from game.engine.hand import total
from game.engine.moves import Move
from game.engine.rules import Rules
from game.solver.deals import Deal, deals
from game.solver.ranking import ranked
from game.solver.shoe import KINDS, Shoe
from game.solver.split import splits_free
from game.solver.table import Table

# The rows of the usual two-card chart.
USUAL_ROWS = {
    "hard": [str(points) for points in range(5, 20)],
    "soft": [str(points) for points in range(13, 21)],
    "pairs": list(KINDS),
}
_WRITTEN_ORDER = "AKT98765432"
_HIT_OR_STAND = (Move.STAND, Move.HIT)
_ALWAYS_ALLOWED = (*_HIT_OR_STAND, Move.RESCUE)


@dataclass(frozen=True, slots=True)
class Cell:
    move: Move
    # What to do when `move` is not allowed; None for a move that always is.
    fallback: Move | None
    ranking: tuple[Move, ...]
    # Averaged over the cell's hands by their chance.
    values: dict[Move, float]
    # How often so many cards and the up card, off the top of a fresh shoe, fall in this cell.
    chance: float
    # The ranks of its likeliest hand.
    example: tuple[str, ...]
    # Where more cards bring a bonus nearer: each number of cards from which the move is another.
    changes: tuple[tuple[int, Move], ...] = ()


Rows = dict[str, dict[str, Cell]]


@dataclass(frozen=True, slots=True)
class Chart:
    """`sections` runs from section ("hard", "soft", "pairs") to row ("16", "A") to up card.

    A row lacks an up card only where the shoe cannot deal it: four aces against a fifth.
    A relative's two-card chart has further sections: see `relative_rows`.
    """

    sections: dict[str, Rows]

    def first_choices(self) -> dict[str, dict[str, dict[str, str]]]:
        """The move in each cell of hard 5 to 19, soft 13 to 20 and the pairs."""
        return {
            section: {
                row: {up: cell.move.value for up, cell in cells.items()}
                for row, cells in self.sections[section].items()
                if row in usual
            }
            for section, usual in USUAL_ROWS.items()
        }


def hit_or_stand(cell: Cell) -> Move:
    return next(move for move in cell.ranking if move in _HIT_OR_STAND)


def total_row(cards: tuple[str, ...]) -> tuple[str, str]:
    """The section and row of a hand that is not played as a pair."""
    points, soft = total(cards)
    return "soft" if soft else "hard", str(points)


def draw_chart(rules: Rules, table: Table, size: int, free: bool = False) -> Chart:
    """The chart for hands of so many cards."""
    dealt = deals(rules, Shoe.fresh(rules), table, size, free)
    totals = defaultdict(list)
    for deal in dealt:
        totals[total_row(deal.cards)].append(deal)
    sections: dict[str, Rows] = {section: {} for section in USUAL_ROWS}
    for section, row in sorted(totals, key=lambda place: int(place[1])):
        # A pair has a say in a total's row only where nothing else makes that total.
        members = [deal for deal in totals[section, row] if not deal.paired]
        members = members or [_unpaired(deal) for deal in totals[section, row]]
        moves: list[Move] = [move for move in members[0].values if move is not Move.SPLIT]
        sections[section][row] = draw_row(rules, members, moves, 1 - members[0].paired)
    for deal in dealt:
        if deal.paired and (not free or splits_free(rules, deal.cards[0])):
            sections["pairs"][deal.cards[0]] = draw_row(
                rules, [deal], list(deal.values), deal.paired
            )
    return Chart(sections)


def _unpaired(deal: Deal) -> Deal:
    """Where only some tens pair, show the total with two that do not."""
    return replace(deal, cards=("K", "T")) if deal.paired < 1 else deal


def draw_row(
    rules: Rules, members: list[Deal], moves: list[Move], share: float = 1
) -> dict[str, Cell]:
    """`share` is how much of its members' chance the row takes."""
    chances = np.array([deal.chance for deal in members])
    weights = chances - rules.peek * np.array([deal.blackjack for deal in members])
    values = np.array([[deal.values[move] for deal in members] for move in moves])
    sums = np.where(weights > 0, values * weights, 0).sum(axis=1)
    columns = sums.T, weights.sum(axis=0), chances.sum(axis=0), chances.argmax(axis=0)
    cells = {}
    for up, summed, weight, chance, likeliest in zip(
        KINDS, *(c.tolist() for c in columns), strict=True
    ):
        if weight:
            parts, offered = zip(moves, summed, strict=True), members[0].moves(rules, up)
            averages = {move: part / weight for move, part in parts if move in offered}
            ranking = ranked(averages)
            fallback = None if ranking[0] in _ALWAYS_ALLOWED else ranking[1]
            example = tuple(sorted(members[likeliest].cards, key=_written_place))
            cells[up] = Cell(ranking[0], fallback, ranking, averages, share * chance, example)
    return cells


def _written_place(card: str) -> int:
    return _WRITTEN_ORDER.index(card[0])
