"""Two rule sets side by side: what each differing rule is worth, and where the charts part."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from django.http import HttpRequest

from game.advice.charts import UP_CARDS, Mark, mark, rank_label
from game.advice.figures import Edge, edge_words
from game.advice.naming import row_name
from game.advice.solution_cache import solution_for
from game.display.rulebook import rule_name, setting
from game.display.words import signed
from game.engine.moves import Move
from game.engine.rules import Rules
from game.solver import Solution
from game.solver.chart import hit_or_stand
from game.solver.ranking import NOISE

# The number of cards, section, row and up card of a cell.
Place = tuple[int, str, str, str]


class Worth(NamedTuple):
    text: str
    tone: str = ""


class Effect(NamedTuple):
    rule: str
    first: str
    second: str
    worth: Worth


class Parting(NamedTuple):
    hand: str
    against: str
    first: Mark
    second: Mark


@dataclass(frozen=True, slots=True)
class Comparison:
    """`gains` is what each rule gives the player, if it alone takes its second value.

    It is empty between two games, whose rules cannot be changed one at a time.
    """

    first: Solution
    second: Solution
    gains: dict[str, float]
    cells: dict[Place, tuple[Move, Move]]


@dataclass(frozen=True, slots=True)
class ShownComparison:
    """`overlap` is what the rules add to, or take from, one another."""

    first: str
    second: str
    edge: Edge
    effects: tuple[Effect, ...]
    overlap: Worth | None
    whole: Worth
    count: int
    partings: tuple[Parting, ...]


def compare(first: Solution, other: Rules, request: HttpRequest) -> Comparison:
    second = solution_for(other, request)
    gains = {
        key: solution_for(first.rules.changed(key, other.word(key)), request).expectation
        - first.expectation
        for key in first.rules.differences(other)
        if first.rules.variant == other.variant
    }
    cells = {}
    for cards in sorted({*first.charts, *second.charts}):
        theirs = _moves(second, cards)
        for place, move in _moves(first, cards).items():
            if theirs.get(place, move) is not move:
                cells[place] = move, theirs[place]
    return Comparison(first, second, gains, cells)


def shown_comparison(comparison: Comparison) -> ShownComparison:
    first, second = comparison.first.rules, comparison.second.rules
    whole = comparison.second.expectation - comparison.first.expectation
    overlap = whole - sum(comparison.gains.values())
    alike = first.name == second.name
    effects = [
        Effect(rule_name(key), setting(first, key), setting(second, key), _worth(gain))
        for key, gain in comparison.gains.items()
    ]
    if first.variant != second.variant:
        effects = [Effect("The whole game", first.variant.name, second.variant.name, _worth(whole))]
        overlap = 0
    return ShownComparison(
        "First rules" if alike else first.name,
        "Second rules" if alike else second.name,
        edge_words(comparison.second.expectation),
        tuple(effects),
        _worth(overlap) if abs(overlap) > NOISE else None,
        _worth(whole),
        len(comparison.cells),
        _partings(comparison.cells),
    )


def _moves(solution: Solution, cards: int) -> dict[Place, Move]:
    """Rules with no chart for larger hands play them by the two-card one, hitting or standing."""
    if solution.rules.is_charlie(cards):
        return {}
    return {
        (cards, section, row, up): cells[up].move
        if cards in solution.charts
        else hit_or_stand(cells[up])
        for section, rows in solution.charts.get(cards, solution.chart).sections.items()
        if cards == 2 or section in ("hard", "soft")
        for row, cells in rows.items()
        for up in UP_CARDS
        if up in cells
    }


def _worth(gain: float) -> Worth:
    if abs(gain) <= NOISE:
        return Worth("No effect")
    size = signed(100 * abs(gain), 2).lstrip("+")
    size = "under 0.01" if size == "0.00" else size
    return Worth(f"Gives {size}", "gives") if gain > 0 else Worth(f"Costs {size}", "costs")


def _partings(cells: dict[Place, tuple[Move, Move]]) -> tuple[Parting, ...]:
    ups = defaultdict(list)
    for (cards, section, row, up), moves in cells.items():
        hand = row_name(section, row)
        ups[f"{hand} in {cards} cards" if cards > 2 else hand, moves].append(rank_label(up))
    return tuple(
        Parting(hand, ", ".join(against), mark(first), mark(second))
        for (hand, (first, second)), against in ups.items()
    )
