"""The counting chapter's figures: the planner's ramps, and our indices beside published ones."""

from functools import cached_property
from typing import NamedTuple

from django.http import HttpRequest

from game.advice.charts import verb
from game.advice.naming import place_name
from game.advice.solution_cache import indices_for
from game.engine.moves import Move
from game.engine.rules import Rules
from game.solver.indices import Indices, nearest
from game.solver.ramp import Band, CountedShoe
from game.tools.index_chart import shares
from guide.stacked_decks import BET

RAMPS = ((1,), (1, 2, 4), (1, 2, 4, 6, 8), (1, 1, 4, 8, 12))
LOWEST_COUNT, HIGHEST_COUNT = -3, 5

# Don Schlesinger's lists, as widely reprinted for a shoe: the cell, the move from the index up,
# and the index. Insurance is the first of the eighteen.
PUBLISHED_INSURANCE = 3
ILLUSTRIOUS = (
    ("hard 16 T", Move.STAND, 0),
    ("hard 15 T", Move.STAND, 4),
    ("pairs T 5", Move.SPLIT, 5),
    ("pairs T 6", Move.SPLIT, 4),
    ("hard 10 T", Move.DOUBLE, 4),
    ("hard 12 3", Move.STAND, 2),
    ("hard 12 2", Move.STAND, 3),
    ("hard 11 A", Move.DOUBLE, 1),
    ("hard 9 2", Move.DOUBLE, 1),
    ("hard 10 A", Move.DOUBLE, 4),
    ("hard 9 7", Move.DOUBLE, 3),
    ("hard 16 9", Move.STAND, 5),
    ("hard 13 2", Move.STAND, -1),
    ("hard 12 4", Move.STAND, 0),
    ("hard 12 5", Move.STAND, -2),
    ("hard 12 6", Move.STAND, -1),
    ("hard 13 3", Move.STAND, -2),
)
FAB = (
    ("hard 14 T", Move.SURRENDER, 3),
    ("hard 15 T", Move.SURRENDER, 0),
    ("hard 15 9", Move.SURRENDER, 2),
    ("hard 15 A", Move.SURRENDER, 1),
)


class Spread(NamedTuple):
    """A ramp on the guide's usual bet: a hundred rounds' mean result, and its deviation."""

    bets: tuple[int, ...]
    average_bet: float
    per_hundred: float
    swing: float
    # To two figures; None where there is no gain.
    rounds_to_tell: int | None


class Beside(NamedTuple):
    """`turn` is where our two moves are equal, and None if the rules have no such play."""

    name: str
    move: str
    published: int
    turn: float | None

    @property
    def ours(self) -> int | None:
        return None if self.turn is None else nearest(self.turn)


class Counting:
    def __init__(self, rules: Rules, request: HttpRequest | None) -> None:
        self.rules, self._request = rules, request

    @cached_property
    def indices(self) -> Indices:
        return indices_for(self.rules, self._request)

    @cached_property
    def _shoe(self) -> CountedShoe:
        return CountedShoe(self.rules, self.indices)

    @cached_property
    def bars(self) -> list[tuple[Band, float]]:
        """Each true count, with its bar's length out of 100."""
        bands = self._shoe.bands(LOWEST_COUNT, HIGHEST_COUNT)
        most = max(band.share for band in bands)
        return [(band, 100 * band.share / most) for band in bands]

    @cached_property
    def at(self) -> dict[int, Band]:
        """By true count, out to where hardly a round is left."""
        return {band.true_count: band for band in self._shoe.bands(-20, 20)}

    @property
    def per_point(self) -> float:
        return (self.at[4].edge - self.at[0].edge) / 4

    @property
    def turning_point(self) -> int | None:
        """The lowest count from 0 up that favours the player."""
        return next((count for count, band in self.at.items() if count >= 0 < band.edge), None)

    @property
    def favourable(self) -> float:
        return sum(band.share for band in self.at.values() if band.edge > 0)

    @cached_property
    def spreads(self) -> list[Spread]:
        return [self._spread(steps) for steps in RAMPS]

    @property
    def planned_ramp(self) -> str:
        return ",".join(map(str, RAMPS[-1]))

    @property
    def plays_worth(self) -> float:
        """To a flat bettor over a hundred rounds, with insurance."""
        plays = sum(play.worth for play in self.indices.plays)
        return 100 * BET * (plays + self.indices.insurance_worth)

    @property
    def first_twenty(self) -> float:
        return shares(self.indices)[20]

    @property
    def illustrious(self) -> list[Beside]:
        insurance = Beside("Against an ace", "insure", PUBLISHED_INSURANCE, self.indices.insurance)
        return [insurance, *(self._beside(*each) for each in ILLUSTRIOUS)]

    @property
    def fab(self) -> list[Beside]:
        return [self._beside(*each) for each in FAB]

    def _beside(self, cell: str, move: Move, published: int) -> Beside:
        tab, row, up = cell.split()
        plays = self.indices.by_cell.get((tab, row, up), [])
        turn = next((play.count for play in reversed(plays) if play.above is move), None)
        return Beside(place_name((tab, row, up)), verb(move), published, turn)

    def _spread(self, steps: tuple[int, ...]) -> Spread:
        ramp = self._shoe.ramp(steps)
        rounds = ramp.rounds_to_tell
        return Spread(
            tuple(BET * step for step in steps),
            BET * ramp.average_bet,
            100 * BET * ramp.results.mean,
            10 * BET * ramp.results.deviation,
            None if rounds is None else int(float(f"{rounds:.2g}")),
        )
