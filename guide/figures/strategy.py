"""The strategy chart in sentences, and rules of thumb with the exceptions that it shows."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from game.advice.charts import UP_CARDS, verb
from game.advice.naming import hands, up_cards
from game.advice.summary import row_in_words
from game.engine.moves import PLAYS, Move
from game.solver import Chart
from guide.figures.chances import STRONG, WEAK


class Play(NamedTuple):
    hands: str
    advice: str


class Claim(NamedTuple):
    """In every one of these cells, the best move is one of `moves`."""

    section: str
    rows: Sequence[str]
    moves: Iterable[Move]
    ups: str = UP_CARDS


@dataclass(frozen=True, slots=True)
class Tip:
    saying: str
    claims: tuple[Claim, ...]

    def misses(self, chart: Chart) -> dict[tuple[str, str, str], Move]:
        """The best move in each cell where the saying is wrong."""
        return {
            (claim.section, row, up): move
            for claim in self.claims
            for row in claim.rows
            for up in claim.ups
            if (move := chart.sections[claim.section][row][up].move) not in claim.moves
        }

    def exceptions(self, chart: Chart) -> list[str]:
        return [f"With {spot}, {verb(move)}." for spot, move in spots(self.misses(chart))]


def plays(chart: Chart, section: str, rows: Iterable[str]) -> list[Play]:
    """A line for each run of rows that are played alike."""
    cells = chart.sections[section]
    runs = groupby(rows, key=lambda row: row_in_words(cells[row]))
    return [Play(hands(section, list(run)).capitalize(), said) for said, run in runs]


def spots(cells: Mapping[tuple[str, str, str], Move]) -> list[tuple[str, Move]]:
    """Cells by section, row and up card, in as few phrases as name them all."""
    ups = defaultdict(list)
    for (section, row, up), move in cells.items():
        ups[move, section, row].append(up)
    rows = defaultdict(list)
    for (move, section, row), against in ups.items():
        rows[move, section, up_cards(against)].append(row)
    return [
        (f"{hands(section, alike)} against {against}", move)
        for (move, section, against), alike in rows.items()
    ]


def surrenders(chart: Chart) -> list[str]:
    cells = {
        (section, row, up): cell.move
        for section, rows in chart.sections.items()
        for row, columns in rows.items()
        for up, cell in columns.items()
        if cell.move is Move.SURRENDER
    }
    return [spot for spot, _ in spots(cells)]


def totals(lowest: int, highest: int) -> list[str]:
    return [str(points) for points in range(lowest, highest + 1)]


def _all_but(move: Move) -> list[Move]:
    return [other for other in PLAYS if other is not move]


TIPS = {
    "low": Tip(
        "Never stand on hard 11 or less.", (Claim("hard", totals(5, 11), _all_but(Move.STAND)),)
    ),
    "high": Tip("Stand on hard 17 or more.", (Claim("hard", totals(17, 20), [Move.STAND]),)),
    "middle": Tip(
        "On hard 12 to 16, stand against 2 to 6, and hit against 7 to ace.",
        (
            Claim("hard", totals(12, 16), [Move.STAND], WEAK),
            Claim("hard", totals(12, 16), [Move.HIT], STRONG),
        ),
    ),
    "ten-eleven": Tip("Double hard 10 and 11.", (Claim("hard", totals(10, 11), [Move.DOUBLE]),)),
    "aces-eights": Tip("Split aces and eights.", (Claim("pairs", "A8", [Move.SPLIT]),)),
    "fives-tens": Tip("Never split fives or tens.", (Claim("pairs", "5T", _all_but(Move.SPLIT)),)),
    "soft-low": Tip(
        "Never stand on soft 17 or less.", (Claim("soft", totals(13, 17), _all_but(Move.STAND)),)
    ),
    "soft-high": Tip("Stand on soft 19 and 20.", (Claim("soft", totals(19, 20), [Move.STAND]),)),
}
