"""The two-card chart in a few sentences, grouped as a teacher would group them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from game.advice.charts import TITLES, UP_CARDS, verb
from game.advice.naming import hands, up_cards
from game.advice.solution_cache import MOST_COURSES, kept_by_rules
from game.display.words import a_card, signed
from game.engine.cards import value
from game.engine.moves import Move
from game.solver import Cell, Solution
from game.solver.chart import USUAL_ROWS, hit_or_stand
from game.solver.indices import Holds

Moves = dict[str, Move]
Rows = Mapping[str, Mapping[str, Cell]]

# The rarer moves come first, and a sentence ends on "otherwise".
SPOKEN_ORDER = (Move.RESCUE, Move.SURRENDER, Move.SPLIT, Move.DOUBLE, Move.STAND, Move.HIT)
PAIR_ORDER = "A8T5923764"
PAIRS_FIRST = "First, pairs that you may split"
_ALWAYS = {
    Move.SPLIT: "Split {hands}.",
    Move.STAND: "Stand on {hands}.",
    Move.HIT: "Hit {hands}.",
}
_INDICES = {
    Holds.ALWAYS: "From {index} up, {above}. Below that, {below}.",
    Holds.WITH_SURRENDER: "If you may surrender: from {index} up, {above}. Below that, {below}.",
    Holds.WITHOUT_SURRENDER: "With no surrender: from {index} up, {above}. Below that, {below}.",
}


class Sentence(NamedTuple):
    """A hand takes its move from the first sentence that fits it and gives a move on offer.

    `instead` is the move where a double is not on offer. One that holds only `when` something
    is so, such as from so many `cards` on, leaves that to its heading.
    """

    text: str
    tab: str
    rows: tuple[str, ...]
    moves: Moves
    instead: Moves
    heading: str = ""
    when: str = ""
    cards: int = 2

    @property
    def in_full(self) -> str:
        return f"{self.when}: {self.text[0].lower()}{self.text[1:]}" if self.when else self.text

    @property
    def surrenders(self) -> bool:
        return Move.SURRENDER in self.moves.values()

    @property
    def entry(self) -> dict[str, object]:
        said = {"text": self.in_full, "tab": self.tab, "rows": self.rows, "moves": self.moves}
        more = {"instead": self.instead, "cards": self.cards > 2 and self.cards}
        return said | {key: value for key, value in more.items() if value}

    def names(self, tab: str, row: str, up: str) -> bool:
        return tab == self.tab and row in self.rows and up in self.moves


@kept_by_rules(MOST_COURSES)
def summary(solution: Solution) -> tuple[Sentence, ...]:
    """Pairs come first, since 8,8 is also a hard 16. Surrenders come before the other moves,
    which then hold too where one is no longer on offer."""
    rules, sections = solution.rules, solution.chart.sections
    pairs = {row: sections["pairs"][row] for row in PAIR_ORDER}
    hard, soft = ({row: sections[tab][row] for row in USUAL_ROWS[tab]} for tab in ("hard", "soft"))
    # Only a pair makes these totals. "Hard 8 or less" covers the 2s, but for a surrender.
    twos, aces = {"2": sections["hard"]["4"]}, {"A": sections["soft"]["12"]}
    splits = rules.hands > 1
    groups = {
        PAIRS_FIRST if splits else "First, pairs": [
            *_surrenders("pairs", pairs),
            *plays("pairs", pairs),
        ],
        "Then early surrender" if rules.early_surrender else "Then surrender": [
            *_surrenders("hard", hard),
            *_surrenders("soft", soft),
            *(map(_unsplit, _surrenders("pairs", twos)) if splits else ()),
        ],
        TITLES["hard"]: [*plays("hard", hard)],
        TITLES["soft"]: [
            *(map(_unsplit, plays("pairs", aces)) if splits else ()),
            *plays("soft", soft),
        ],
    }
    return tuple(each._replace(heading=name) for name, group in groups.items() for each in group)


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
        for each in plays(tab, rows, open_ended=False):
            yield each._replace(when=f"Holding {cards} cards", cards=cards)


def row_in_words(cells: Mapping[str, Cell]) -> str:
    """One row by itself, its surrenders included."""
    moves = {up: cells[up].move for up in UP_CARDS}
    sometimes = (up for up in UP_CARDS if moves[up] in (Move.DOUBLE, Move.SURRENDER))
    return f"{advice(moves, {up: cells[up].ranking[1] for up in sometimes}).capitalize()}."


def index_in_words(index: int, below: Move, above: Move, holds: Holds = Holds.ALWAYS) -> str:
    return _INDICES[holds].format(index=signed(index), below=verb(below), above=verb(above))


def _surrenders(tab: str, rows: Rows) -> Iterator[Sentence]:
    alike = defaultdict(list)
    for row, cells in rows.items():
        if ups := tuple(up for up in UP_CARDS if cells[up].move is Move.SURRENDER):
            alike[ups].append(row)
    for ups, named in alike.items():
        text = f"Surrender {_hands(tab, named)} against {against(ups)}."
        yield Sentence(text, tab, tuple(named), dict.fromkeys(ups, Move.SURRENDER), {})


def plays(tab: str, rows: Rows, *, open_ended: bool = True) -> Iterator[Sentence]:
    played = {row: _played_on(cells) for row, cells in rows.items()}
    # Totals go together only in runs. Any pairs that play alike do.
    first_seen = list(played.values()).index
    order = sorted(rows, key=lambda row: first_seen(played[row])) if tab == "pairs" else rows
    for (moves, instead), run in groupby(order, key=played.__getitem__):
        named = list(run)
        held = _hands(tab, named, open_ended=open_ended)
        first, *others = set(moves.values())
        text = f"With {held}, {advice(moves, instead)}."
        if not (others or instead):
            text = _ALWAYS[first].format(hands=held)
        yield Sentence(text, tab, tuple(named), moves, instead)


def _unsplit(pair: Sentence) -> Sentence:
    held, said = _hands(pair.tab, pair.rows), advice(pair.moves, pair.instead)
    return pair._replace(text=f"With {held} that you cannot split, {said}.")


def _played_on(cells: Mapping[str, Cell]) -> tuple[Moves, Moves]:
    """A row's moves short of a surrender, and what takes the place of each double."""
    moves: Moves = {}
    instead: Moves = {}
    for up in UP_CARDS:
        moves[up], second, *_ = (move for move in cells[up].ranking if move is not Move.SURRENDER)
        if moves[up] is Move.DOUBLE:
            instead[up] = second
    return moves, instead


def advice(moves: Moves, instead: Moves) -> str:
    alike = defaultdict(list)
    for up in sorted(moves, key=lambda up: SPOKEN_ORDER.index(moves[up])):
        alike[moves[up], instead.get(up)].append(up)
    last = list(alike)[-1][0]
    clauses: list[str] = []
    for (move, second), ups in alike.items():
        clause = verb(move) if len(ups) == len(UP_CARDS) else f"{verb(move)} against {against(ups)}"
        if second:
            clause += " if you can" if second is last else f" ({verb(second)} if you cannot)"
        elif clauses and move is last:
            clause = f"and otherwise {verb(move)}"
        clauses.append(clause)
    return ", ".join(clauses)


def against(ups: Sequence[str]) -> str:
    return up_cards(ups) if ups[1:] else a_card(ups[0])


def _hands(tab: str, rows: Sequence[str], *, open_ended: bool = False) -> str:
    if tab == "pairs":
        return f"a pair of {hands(tab, sorted(rows, key=value))}"
    if open_ended and tab == "hard" and len(rows) > 1 and rows[0] == "5":
        return f"hard {rows[-1]} or less"
    if open_ended and tab == "hard" and len(rows) > 1 and rows[-1] == "19":
        return f"hard {rows[0]} or more"
    return hands(tab, rows)
