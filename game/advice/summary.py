"""The two-card chart in a few sentences, grouped as a teacher would group them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from game.advice.charts import TITLES, UP_CARDS, verb
from game.advice.derived import kept_by_rules
from game.advice.naming import hands, up_cards
from game.display.words import a_card
from game.engine.cards import value
from game.engine.moves import Decision, Move
from game.solver import Cell, Solution
from game.solver.chart import hit_or_stand

Moves = dict[str, Move]

# The rarer moves come first, and a sentence ends on "otherwise".
_SPOKEN_ORDER = (Move.SPLIT, Move.DOUBLE, Move.STAND, Move.HIT)
_PAIR_ORDER = "A8T5923764"
_ALWAYS = {
    Move.SPLIT: "Split {hands}.",
    Move.DOUBLE: "Double {hands}.",
    Move.STAND: "Stand on {hands}.",
    Move.HIT: "Hit {hands}.",
}


class Sentence(NamedTuple):
    """A cell takes its move from the first sentence that names it."""

    text: str
    tab: str
    rows: tuple[str, ...]
    moves: Moves

    @property
    def surrenders(self) -> bool:
        return Move.SURRENDER in self.moves.values()

    @property
    def heading(self) -> str:
        return "First, surrender" if self.surrenders else TITLES[self.tab]

    def names(self, tab: str, row: str, up: str) -> bool:
        return tab == self.tab and row in self.rows and up in self.moves


@kept_by_rules(32)
def summary(solution: Solution) -> tuple[Sentence, ...]:
    """Surrenders come first, so that the rest holds too where one is no longer on offer."""
    charted = solution.chart.first_choices()
    tabs = {
        tab: {row: rows[row] for row in (_PAIR_ORDER if tab == "pairs" else charted[tab])}
        for tab, rows in solution.chart.sections.items()
    }
    return (
        *(sentence for tab, rows in tabs.items() for sentence in _surrenders(tab, rows)),
        *(sentence for tab, rows in tabs.items() for sentence in _plays(tab, rows)),
    )


def charlie_summary(solution: Solution, cards: int) -> Iterator[Sentence]:
    """The same for a larger hand, where the nearness of a Charlie changes its move."""
    usual = solution.chart.sections
    for tab in "hard", "soft":
        rows = {
            row: cells
            for row, cells in solution.charts[cards].sections[tab].items()
            if len(cells) == len(UP_CARDS)
            and any(cells[up].move is not hit_or_stand(usual[tab][row][up]) for up in UP_CARDS)
        }
        for each in _plays(tab, rows, open_ended=False):
            yield each._replace(
                text=f"Holding {cards} cards: {each.text[0].lower()}{each.text[1:]}"
            )


def sentence_for(solution: Solution, decision: Decision) -> Sentence | None:
    """The one that gives the chart's move here, or would if its move were on offer."""
    place = solution.cell(decision)
    if place is None or place[0] > 2:
        return None
    _, tab, row, up = place
    row = str(min(max(int(row), 5), 19)) if tab == "hard" else row
    offered = Move.SURRENDER in decision.moves
    named = (each for each in summary(solution) if each.names(tab, row, up))
    return next((each for each in named if offered or not each.surrenders), None)


def quoted_rule(solution: Solution, decision: Decision, best: Move) -> str:
    """What a wrong answer is told to remember. Blank if no sentence gives the `best` move."""
    sentence, place = sentence_for(solution, decision), solution.cell(decision)
    if not (sentence and place):
        return ""
    told = sentence.moves[place[3]]
    if told not in decision.moves:
        return f"{sentence.text} Here you may not {verb(told)}, so {verb(best)}."
    return sentence.text if told is best else ""


def _surrenders(tab: str, rows: Mapping[str, Mapping[str, Cell]]) -> Iterator[Sentence]:
    alike = defaultdict(list)
    for row, cells in rows.items():
        if ups := tuple(up for up in UP_CARDS if cells[up].move is Move.SURRENDER):
            alike[ups].append(row)
    for ups, named in alike.items():
        text = f"Surrender {_hands(tab, named)} against {_against(ups)}."
        yield Sentence(text, tab, tuple(named), dict.fromkeys(ups, Move.SURRENDER))


def _plays(
    tab: str, rows: Mapping[str, Mapping[str, Cell]], *, open_ended: bool = True
) -> Iterator[Sentence]:
    played = {row: tuple(_played_on(cells[up]) for up in UP_CARDS) for row, cells in rows.items()}
    # Totals go together only in runs. Any pairs that play alike do.
    first_seen = list(played.values()).index
    order = sorted(rows, key=lambda row: first_seen(played[row])) if tab == "pairs" else rows
    for each, run in groupby(order, key=played.__getitem__):
        named, moves = list(run), dict(zip(UP_CARDS, each, strict=True))
        yield Sentence(
            _text(_hands(tab, named, open_ended=open_ended), moves), tab, tuple(named), moves
        )


def _played_on(cell: Cell) -> Move:
    return next(move for move in cell.ranking if move is not Move.SURRENDER)


def _text(held: str, moves: Moves) -> str:
    ups = {move: [up for up in UP_CARDS if moves[up] is move] for move in _SPOKEN_ORDER}
    *first, last = (move for move in _SPOKEN_ORDER if ups[move])
    if not first:
        return _ALWAYS[last].format(hands=held)
    clauses = ", ".join(f"{verb(move)} against {_against(ups[move])}" for move in first)
    return f"With {held}, {clauses}, and otherwise {verb(last)}."


def _against(ups: Sequence[str]) -> str:
    return up_cards(ups) if ups[1:] else a_card(ups[0])


def _hands(tab: str, rows: list[str], *, open_ended: bool = False) -> str:
    if tab == "pairs":
        return f"a pair of {hands(tab, sorted(rows, key=value))}"
    if open_ended and tab == "hard" and len(rows) > 1 and rows[0] == "5":
        return f"hard {rows[-1]} or less"
    if open_ended and tab == "hard" and len(rows) > 1 and rows[-1] == "19":
        return f"hard {rows[0]} or more"
    return hands(tab, rows)
