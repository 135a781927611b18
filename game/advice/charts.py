"""A strategy chart laid out to be read, for advice/_chart.html."""

from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

from django.utils.html import format_html
from django.utils.safestring import SafeString

from game.display.buttons import KEYS
from game.display.vocabulary import CHIPS
from game.engine.moves import Move
from game.solver import Cell, Solution
from game.solver.relative_rows import BONUS, FREE, RESCUE

UP_CARDS = "23456789TA"
COLUMNS = (*"23456789", "10", "A")
TITLES = {"hard": "Hard totals", "soft": "Soft totals", "pairs": "Pairs"}
TITLES |= {FREE + key: f"{title} on a free hand" for key, title in TITLES.items()}
TITLES |= {BONUS: "A bonus in reach", RESCUE: "After a double"}

_UNSPLIT_ACES = "Soft 12"
_KEY_ORDER = (Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT, Move.SURRENDER, Move.RESCUE)

# The chart's moves read alike in either game.
verb = CHIPS.verb


class Mark(NamedTuple):
    """What a cell says: D with a small h is "Double, or else hit".

    `raised` has each number of cards from which the move is another: a hit, unless it says.
    """

    move: str
    letter: str
    fallback: str
    spoken: str
    raised: str = ""


@dataclass(frozen=True, slots=True)
class ShownCell:
    """`other` is what a second rule set does instead."""

    mark: Mark
    current: bool = False
    href: str = ""
    other: Mark | None = None


@dataclass(frozen=True, slots=True)
class Row:
    """A cell is None where the shoe cannot deal it."""

    label: str
    cells: tuple[ShownCell | None, ...]

    @property
    def current(self) -> bool:
        return any(cell and cell.current for cell in self.cells)

    @property
    def html(self) -> SafeString:
        return SafeString("".join(map(_html, self.cells)))


@dataclass(frozen=True, slots=True)
class Section:
    key: str
    title: str
    tab: str
    rows: tuple[Row, ...]
    columns: tuple[str, ...] = COLUMNS


@dataclass(frozen=True, slots=True)
class ShownChart:
    cards: int
    sections: tuple[Section, ...]
    key: tuple[Mark, ...]
    # A cell of this chart that has a small letter, to explain them by.
    example: Mark | None
    # The same for a cell where a second rule set differs.
    parting: ShownCell | None = None
    # The same for a plain raised number, and for any that names a move.
    raised: tuple[Mark, ...] = ()


# Draws the cell at a section, row and up card.
Draw = Callable[[str, str, str, Cell], ShownCell]


@cache
def mark(
    move: Move, fallback: Move | None = None, changes: tuple[tuple[int, Move], ...] = ()
) -> Mark:
    spoken, small = CHIPS.move_name(move), ""
    if fallback:
        spoken, small = f"{spoken}, or else {verb(fallback)}", KEYS[fallback].lower()
    raised = ""
    for cards, later in changes:
        spoken += f". With {cards} cards or more, {verb(later)}"
        raised += f"{cards}{'' if later is Move.HIT else KEYS[later].lower()}"
    # A cell has little room, and the raised number already points to the hit.
    small = "" if raised and fallback is Move.HIT else small
    return Mark(move.value, KEYS[move], small, spoken, raised)


def mark_of(cell: Cell) -> Mark:
    return mark(cell.move, cell.fallback, cell.changes)


def plain_cell(section: str, row: str, up: str, cell: Cell) -> ShownCell:
    return ShownCell(mark_of(cell))


def shown_chart(
    solution: Solution,
    cards: int = 2,
    *,
    compact: bool = False,
    draw: Draw = plain_cell,
    free: bool = False,
    only: Container[str] = TITLES,
) -> ShownChart:
    """The chart for hands of so many cards, or for `free` hands, or `only` some sections of it.

    `compact` runs like rows together: 17 or more.
    """
    sections = []
    for key, rows in solution.charts[cards].sections.items():
        tab = key.removeprefix(FREE)
        if key.startswith(FREE) != free or key not in only or not rows:
            continue
        drawn = tuple(
            Row(
                row_label(key, row, cards),
                tuple(
                    draw(key, row, up, rows[row][up]) if up in rows[row] else None
                    for up in UP_CARDS
                ),
            )
            for row in (sorted(rows, key=UP_CARDS.index) if tab == "pairs" else rows)
        )
        if compact and tab != BONUS:
            drawn = _run_together(drawn, open_ended=tab in ("hard", RESCUE))
        sections.append(Section(tab, TITLES[key], tab.capitalize(), drawn))
    cells = [cell for part in sections for row in part.rows for cell in row.cells if cell]
    marks = [cell.mark for cell in cells] + [cell.other for cell in cells if cell.other]
    used = {each.letter for each in marks} | {each.fallback.upper() for each in marks}
    plain = [cell.mark for cell in cells if not cell.other]
    raised = [each for each in plain if each.raised and not each.fallback]
    return ShownChart(
        cards,
        tuple(sections),
        tuple(mark(move) for move in _KEY_ORDER if KEYS[move] in used),
        next((each for each in plain if each.fallback and not each.raised), None),
        next((cell for cell in cells if cell.other), None),
        tuple({each.raised.isdigit(): each for each in reversed(raised)}.values()),
    )


def rank_label(rank: str) -> str:
    return rank.replace("T", "10")


def row_label(section: str, row: str, cards: int = 2) -> str:
    section = section.removeprefix(FREE)
    if section == BONUS:
        return f"{row[0]},{row[2]} {suits_name(row)}"
    if section == "pairs":
        return f"{rank_label(row)},{rank_label(row)}"
    if section == "soft" and cards == 2:
        return _UNSPLIT_ACES if row == "12" else f"A,{int(row) - 11}"
    return row


def suits_name(row: str) -> str:
    """Of the two cards that name a bonus row."""
    return "mixed" if row[1] != row[3] else "spades" if row[1] == "S" else "suited"


def _run_together(rows: Iterable[Row], *, open_ended: bool) -> tuple[Row, ...]:
    def says(row: Row) -> list[ShownCell | None]:
        return [cell and replace(cell, href="") for cell in row.cells]

    runs = [list(run) for _, run in groupby(rows, key=says)]
    merged = []
    for run in runs:
        first, last = run[0], run[-1]
        if first is last:
            merged.append(first)
        elif (open_ended or first.label == _UNSPLIT_ACES) and run is runs[0] and runs[1:]:
            merged.append(replace(last, label=f"{last.label} or less"))
        elif open_ended and run is runs[-1] and runs[1:]:
            merged.append(replace(first, label=f"{first.label} or more"))
        else:
            merged.append(replace(last, label=f"{first.label}–{last.label}"))
    return tuple(merged)


@lru_cache(maxsize=2048)
def _html(cell: ShownCell | None) -> SafeString:
    """A chart has hundreds of cells, too many to pass through a template at every move."""
    if cell is None:
        return SafeString('<td class="void"><span class="sr">Cannot be dealt</span></td>')
    shown, spoken, classes = cell.mark, cell.mark.spoken, cell.mark.move
    letters, small, raised = shown.letter, shown.fallback, shown.raised
    if cell.current:
        spoken, classes = f"Your hand: {spoken}", f"{classes} current"
    if cell.other:
        spoken, classes = f"{spoken}. Second rules: {cell.other.spoken}", f"{classes} differs"
        letters, small, raised = f"{shown.letter}/{cell.other.letter}", "", ""
    content = format_html(
        '<span aria-hidden="true">{}{}{}</span><span class="sr">{}</span>',
        letters,
        format_html("<small>{}</small>", small) if small else "",
        format_html("<sup>{}</sup>", raised) if raised else "",
        spoken,
    )
    if cell.href:
        content = format_html('<a href="{}" rel="nofollow">{}</a>', cell.href, content)
    return format_html('<td class="{}">{}</td>', classes, content)
