"""Index plays laid out to be read: over the basic chart, by their worth, and one as a graph."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from game.advice.charts import COLUMNS, TITLES, UP_CARDS, Mark, mark, rank_label, row_label
from game.advice.figures import rough
from game.advice.naming import place_name
from game.advice.summary import index_in_words
from game.display.graph import Graph, Series, graph
from game.display.words import signed
from game.solver import Solution
from game.solver.chart import USUAL_ROWS
from game.solver.indices import GRAPHED, Holds, IndexPlay, Indices

Place = tuple[str, str, str]

FIRST = (5, 10, 20)
# Worth is shown in bets for so many rounds.
ROUNDS = 10_000


@dataclass(frozen=True, slots=True)
class ShownPlay:
    play: IndexPlay
    href: str
    rank: int
    # Its worth beside that of the first play, out of 100.
    length: float

    @property
    def name(self) -> str:
        return place_name(place_of(self.play))

    @property
    def hand(self) -> str:
        return row_label(self.play.tab, self.play.row)

    @property
    def up(self) -> str:
        return rank_label(self.play.up)

    @property
    def index(self) -> str:
        return signed(self.play.index, 0)

    @property
    def below(self) -> Mark:
        return mark(self.play.below)

    @property
    def above(self) -> Mark:
        return mark(self.play.above)

    @property
    def starred(self) -> bool:
        return self.play.holds is Holds.WITHOUT_SURRENDER

    @property
    def sentence(self) -> str:
        return index_in_words(self.play.index, self.play.below, self.play.above, self.play.holds)

    @property
    def worth(self) -> str:
        return worth_in_bets(self.play.worth)

    @property
    def count(self) -> str:
        return signed(self.play.count, 2)

    @property
    def once_in(self) -> str:
        """The rounds from one use of it to the next, to two figures; blank if all but never."""
        return rough(round(1 / self.play.arises)) if self.play.arises > 1e-7 else ""

    @property
    def graph(self) -> Graph:
        def line(move: Mark, values: tuple[float, ...], dashed: bool) -> Series:
            points = [(count, 100 * value) for count, value in zip(GRAPHED, values, strict=True)]
            return Series(move.spoken, points, dashed)

        return graph(
            "Average result for every 100 bet",
            [
                line(self.above, self.play.above_values, dashed=False),
                line(self.below, self.play.below_values, dashed=True),
            ],
            x_label="True count",
            marker=(self.play.count, f"Equal at {signed(self.play.count, 1)}"),
            x_ticks={count: signed(count, 0) for count in GRAPHED[::2]},
        )


class Square(NamedTuple):
    """A cell of the basic chart, and the plays that lie over it."""

    basic: Mark
    plays: list[ShownPlay]
    chosen: bool


class Grid(NamedTuple):
    key: str
    title: str
    rows: list[tuple[str, list[Square]]]
    columns: tuple[str, ...] = COLUMNS


def place_of(play: IndexPlay) -> Place:
    return play.tab, play.row, play.up


def worth_in_bets(worth: float) -> str:
    return f"{ROUNDS * worth:.2f}"


def shown_plays(indices: Indices, link: Callable[[Place], str]) -> list[ShownPlay]:
    return [
        ShownPlay(play, link(place_of(play)), rank, 100 * play.worth / indices.plays[0].worth)
        for rank, play in enumerate(indices.plays, start=1)
    ]


def plays_at(plays: list[ShownPlay], place: Place) -> list[ShownPlay]:
    """Those that need surrender on offer come first, and then the lowest count."""
    here = (each for each in plays if place_of(each.play) == place)
    return sorted(here, key=lambda each: (each.starred, each.play.count))


def grids(solution: Solution, plays: list[ShownPlay], chosen: Place) -> list[Grid]:
    indexed = {place_of(each.play) for each in plays}

    def square(*place: str) -> Square:
        tab, row, up = place
        cell = solution.chart.sections[tab][row][up]
        over = plays_at(plays, (tab, row, up)) if place in indexed else []
        return Square(mark(cell.move, cell.fallback), over, place == chosen)

    def rows(tab: str) -> list[tuple[str, list[Square]]]:
        names = UP_CARDS if tab == "pairs" else USUAL_ROWS[tab]
        return [(row_label(tab, row), [square(tab, row, up) for up in UP_CARDS]) for row in names]

    return [Grid(tab, TITLES[tab], rows(tab)) for tab in USUAL_ROWS]


def shares(indices: Indices) -> dict[int, float]:
    """How much of all that the plays gain comes from the first few."""
    so_far = list(accumulate(play.worth for play in indices.plays))
    return {first: so_far[:first][-1] / so_far[-1] for first in FIRST}
