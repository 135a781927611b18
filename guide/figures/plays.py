"""The strategy chart, put into sentences."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import NamedTuple

from game.advice.naming import hands, up_cards
from game.advice.summary import row_in_words
from game.engine.moves import Move
from game.solver import Chart


class Play(NamedTuple):
    hands: str
    advice: str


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
