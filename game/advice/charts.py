"""A strategy chart laid out to be read, for advice/_chart.html."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

from django.utils.html import format_html
from django.utils.safestring import SafeString

from game.engine.moves import Move
from game.felt import words
from game.felt.buttons import KEYS
from game.solver import Cell, Solution

UP_CARDS = "23456789TA"
TITLES = {"hard": "Hard totals", "soft": "Soft totals", "pairs": "Pairs"}

_KEY_ORDER = (Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT, Move.SURRENDER)


class Mark(NamedTuple):
    """What a cell says: D with a small h is "Double, or else hit"."""

    move: str
    letter: str
    fallback: str
    spoken: str


@dataclass(frozen=True, slots=True)
class ShownCell:
    """`other` is what a second rule set does instead."""

    mark: Mark
    current: bool = False
    href: str = ""
    other: Mark | None = None

    @property
    def html(self) -> SafeString:
        return _html(self)


@dataclass(frozen=True, slots=True)
class Row:
    """A cell is None where the shoe cannot deal it."""

    label: str
    cells: tuple[ShownCell | None, ...]

    @property
    def current(self) -> bool:
        return any(cell and cell.current for cell in self.cells)


@dataclass(frozen=True, slots=True)
class Section:
    key: str
    title: str
    columns: tuple[str, ...]
    rows: tuple[Row, ...]


@dataclass(frozen=True, slots=True)
class ShownChart:
    cards: int
    sections: tuple[Section, ...]
    key: tuple[Mark, ...]
    # A cell of this chart that has a small letter, to explain them by.
    example: Mark | None


# Draws the cell at a section, row and up card.
Draw = Callable[[str, str, str, Cell], ShownCell]


@cache
def mark(move: Move, fallback: Move | None = None) -> Mark:
    name = words.move_name(move)
    if fallback is None:
        return Mark(move.value, KEYS[move], "", name)
    return Mark(move.value, KEYS[move], KEYS[fallback].lower(), f"{name}, or else {fallback}")


def plain_cell(section: str, row: str, up: str, cell: Cell) -> ShownCell:
    return ShownCell(mark(cell.move, cell.fallback))


def shown_chart(
    solution: Solution, cards: int = 2, *, compact: bool = False, draw: Draw = plain_cell
) -> ShownChart:
    """The chart for hands of so many cards. `compact` runs like totals together: 17–20."""
    sections = []
    for key, rows in solution.charts[cards].sections.items():
        drawn = tuple(
            Row(
                row_label(key, row),
                tuple(
                    draw(key, row, up, rows[row][up]) if up in rows[row] else None
                    for up in UP_CARDS
                ),
            )
            for row in (sorted(rows, key=UP_CARDS.index) if key == "pairs" else rows)
        )
        if drawn:
            shown = _run_together(drawn) if compact and key != "pairs" else drawn
            sections.append(Section(key, TITLES[key], tuple(map(rank_label, UP_CARDS)), shown))
    marks = [cell.mark for part in sections for row in part.rows for cell in row.cells if cell]
    used = {each.letter for each in marks} | {each.fallback.upper() for each in marks}
    return ShownChart(
        cards,
        tuple(sections),
        tuple(mark(move) for move in _KEY_ORDER if KEYS[move] in used),
        next((each for each in marks if each.fallback), None),
    )


def rank_label(rank: str) -> str:
    return rank.replace("T", "10")


def row_label(section: str, row: str) -> str:
    return f"{rank_label(row)},{rank_label(row)}" if section == "pairs" else row


def _run_together(rows: Iterable[Row]) -> tuple[Row, ...]:
    runs = (list(run) for _, run in groupby(rows, key=lambda row: row.cells))
    return tuple(
        replace(run[0], label=f"{run[0].label}–{run[-1].label}") if run[1:] else run[0]
        for run in runs
    )


@lru_cache(maxsize=2048)
def _html(cell: ShownCell) -> SafeString:
    """A chart has hundreds of cells, too many to pass through a template at every move."""
    shown, spoken, classes = cell.mark, cell.mark.spoken, cell.mark.move
    small = shown.fallback
    if cell.current:
        spoken, classes = f"Your hand: {spoken}", f"{classes} current"
    if cell.other:
        spoken, classes = f"{spoken}. Second rules: {cell.other.spoken}", f"{classes} differs"
        small = f"/{cell.other.letter}"
    content = format_html(
        '<span aria-hidden="true">{}{}</span><span class="sr">{}</span>',
        shown.letter,
        format_html("<small>{}</small>", small) if small else "",
        spoken,
    )
    if cell.href:
        content = format_html('<a href="{}" rel="nofollow">{}</a>', cell.href, content)
    return format_html('<td class="{}">{}</td>', classes, content)
