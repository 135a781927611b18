"""In words, what a relative adds to the chart: free hands, rescues, bonuses and more cards."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby, zip_longest

from game.advice.charts import TITLES, UP_CARDS, suits_name, verb
from game.advice.naming import hands
from game.advice.solution_cache import MOST_COURSES, kept_by_rules
from game.advice.summary import (
    PAIR_ORDER,
    PAIRS_FIRST,
    SPOKEN_ORDER,
    Rows,
    Sentence,
    advice,
    against,
    plays,
)
from game.engine.moves import Move
from game.solver import Chart, Solution
from game.solver.chart import USUAL_ROWS
from game.solver.relative_rows import BONUS, FREE, RESCUE, usual_place

_SUITS = {
    "mixed": "of two suits",
    "suited": "of one suit, but not spades",
    "spades": "in spades",
    "mixed suited": "that are not both spades",
    "suited spades": "of one suit",
    "mixed spades": "of two suits, or in spades",
    "mixed suited spades": "in any suits",
}


@kept_by_rules(MOST_COURSES)
def free_summary(solution: Solution) -> tuple[Sentence, ...]:
    """The same for a free hand. Empty under rules that have none."""
    sections, found = solution.chart.sections, list[Sentence]()
    for tab in ("pairs", "hard", "soft") if solution.rules.variant.free_stakes else ():
        order = PAIR_ORDER if tab == "pairs" else USUAL_ROWS[tab]
        rows = {row: cells for row in order if (cells := sections[FREE + tab].get(row))}
        heading = PAIRS_FIRST if tab == "pairs" else TITLES[tab]
        found += (
            each._replace(tab=FREE + tab, heading=heading, when="On a free hand")
            for each in plays(tab, rows)
        )
    return tuple(found)


@kept_by_rules(MOST_COURSES)
def exceptions(solution: Solution) -> tuple[Sentence, ...]:
    """What comes before the two-card chart where there are bonuses and rescues."""
    sections = solution.chart.sections
    return (
        *_rescues(sections.get(RESCUE, {})),
        *_for_a_bonus(solution.chart),
        *_with_more_cards(solution.chart),
    )


def _rescues(rows: Rows) -> Iterator[Sentence]:
    played = {row: {up: cells[up].move for up in UP_CARDS} for row, cells in rows.items()}
    for moves, run in groupby(played, key=played.__getitem__):
        named = tuple(run)
        held = f"{named[0]} to {named[-1]}" if named[1:] else named[0]
        if named[1:] and named[0] == min(rows, key=int):
            held = f"{named[-1]} or less"
        elif named[1:] and named[-1] == max(rows, key=int):
            held = f"{named[0]} or more"
        text = f"With {held}, {advice(moves, {})}."
        yield Sentence(text, RESCUE, named, moves, {}, TITLES[RESCUE], TITLES[RESCUE])


def _for_a_bonus(chart: Chart) -> Iterator[Sentence]:
    alike = defaultdict(list)
    for row, cells in chart.sections.get(BONUS, {}).items():
        section, usual = usual_place(row)
        for move in SPOKEN_ORDER:
            changed = (up for up in UP_CARDS if chart.sections[section][usual][up].move is not move)
            if ups := tuple(up for up in changed if cells[up].move is move):
                alike[row[::2], move, ups].append(row)
    for (ranks, move, ups), named in alike.items():
        held = f"{','.join(ranks)} {_SUITS[' '.join(map(suits_name, named))]}"
        text = f"With {held}, {verb(move)} against {against(ups)}."
        yield Sentence(text, BONUS, tuple(named), dict.fromkeys(ups, move), {}, TITLES[BONUS])


def _with_more_cards(chart: Chart) -> Iterator[Sentence]:
    changes = defaultdict(list)
    for tab in "hard", "soft":
        for row, cells in chart.sections[tab].items():
            for up in UP_CARDS:
                steps = cells[up].changes if up in cells else ()
                for (cards, move), then in zip_longest(steps, steps[1:]):
                    changes[cards, _so_many(cards, then and then[0]), move, tab, row].append(up)
    alike = defaultdict(list)
    for (cards, when, move, tab, row), ups in changes.items():
        alike[cards, when, move, tab, tuple(ups)].append(row)
    in_order = sorted(alike.items(), key=lambda item: (-item[0][0], item[0][1]))
    for (cards, when, move, tab, columns), named in in_order:
        told = "Stand on" if move is Move.STAND else verb(move).capitalize()
        text = f"{told} {hands(tab, named)} against {against(columns)}."
        yield Sentence(text, tab, tuple(named), dict.fromkeys(columns, move), {}, when, when, cards)


def _so_many(cards: int, next_change: int | None) -> str:
    """A sentence must hold when quoted alone, so one that a later change undoes has an end."""
    if not next_change:
        return f"With {cards} cards or more"
    last = next_change - 1
    return f"With exactly {cards} cards" if last == cards else f"With {cards} to {last} cards"
