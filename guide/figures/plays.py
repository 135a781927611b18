"""The strategy chart, put into sentences."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from game.engine.moves import Move
from game.solver import Cell, Chart
from guide.figures.chances import UP_CARDS

_CARD_NAMES = {"T": "10", "A": "ace"}
# A sentence names the rarer moves first, and ends with "otherwise".
_TOLD = (Move.SURRENDER, Move.SPLIT, Move.DOUBLE, Move.STAND, Move.HIT)


class Play(NamedTuple):
    hands: str
    advice: str


def plays(chart: Chart, section: str, rows: Iterable[str]) -> list[Play]:
    """A line for each run of rows that are played alike."""
    cells = chart.sections[section]
    runs = groupby(rows, key=lambda row: advice(cells[row]))
    return [Play(hands(section, list(run)).capitalize(), said) for said, run in runs]


def advice(row: dict[str, Cell]) -> str:
    ups = defaultdict(list)
    for up in UP_CARDS:
        ups[row[up].move].append(up)
    *first, last = (move for move in _TOLD if move in ups)
    said = [f"{move.capitalize()} against {up_cards(ups[move])}." for move in first]
    return " ".join([*said, f"{'Otherwise' if first else 'Always'} {last}."])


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


def hands(section: str, rows: Sequence[str]) -> str:
    """Hard 12, soft 13 to 15, 2s or 3s."""
    if section == "pairs":
        return either([f"{_CARD_NAMES.get(row, row)}s" for row in rows])
    return f"{section} {either(_runs(rows, [str(points) for points in range(22)]))}"


def up_cards(ups: Sequence[str]) -> str:
    """2 to 6, 9 or ace."""
    if len(ups) == len(UP_CARDS):
        return "any card"
    return either(_runs(ups, UP_CARDS))


def either(words: Sequence[str]) -> str:
    return " or ".join(filter(None, (", ".join(words[:-1]), words[-1])))


def _runs(chosen: Sequence[str], order: Sequence[str]) -> list[str]:
    """The names of the chosen, with three or more in a row as a range. No range ends at the ace."""
    said = []
    for inside, run in groupby(order, key=lambda each: each in chosen and (each == "A") + 1):
        names = [_CARD_NAMES.get(each, each) for each in run]
        if inside:
            said += [f"{names[0]} to {names[-1]}"] if len(names) > 2 else names
    return said
