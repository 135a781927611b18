"""Where the best move of one cell changes with the count.

The survey says roughly where. There each hand of the cell is solved in its own typical shoe, the
survey's curves are moved to pass through those values, and the search is made again.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from game.engine.moves import Decision, Move
from game.solver.deals import Deal
from game.solver.indices import WIDEST
from game.solver.ranking import NOISE
from game.solver.shoe import Floats, kind
from game.solver.survey import GRID, Survey
from game.solver.typical_shoe import typical_shoe
from game.solver.values import values_in

_LISTED = np.flatnonzero(np.abs(GRID) <= WIDEST + NOISE)

# A change that is this near to a count solved exactly needs no solving of its own. The first is
# for moves whose values run side by side, and the second for those that part by `_STEEP` a count.
_NEAR, _STEEP = (0.15, 0.75), 0.015
# With one deck, a gap between two moves in the survey may be out by this much.
_DOUBT = 0.03


class Crossing(NamedTuple):
    below: Move
    above: Move
    at: float


class Curves:
    """The values of a cell's moves at each count in `GRID`, averaged over its hands."""

    def __init__(self, survey: Survey, hands: list[Deal], up: str) -> None:
        self.rules, self.hands, self.up = survey.rules, hands, up
        self.moves = list(hands[0].moves(self.rules, up))
        chances = np.array([deal.chance - self.rules.peek * deal.blackjack for deal in hands])
        self.weights = chances[:, kind(up)] / chances[:, kind(up)].sum()
        each = [survey.values(deal, up, self.moves) for deal in hands]
        self._rough = np.tensordot(self.weights, each, 1)
        self._settle_on(self._rough)
        self._errors: dict[float, Floats] = {}
        while (count := next(self._unsure(), None)) is not None:
            self._solve_at(count)

    def of(self, move: Move) -> Floats:
        values: Floats = self.values[self.moves.index(move)]
        return values

    def _settle_on(self, values: Floats) -> None:
        """`offered` and `withheld` are the changes with surrender and without, lowest first."""
        self.values = values
        self.offered = self.withheld = self._crossings(surrender=True)
        if Move.SURRENDER in self.moves:
            self.withheld = self._crossings(surrender=False)

    def _crossings(self, surrender: bool) -> list[Crossing]:
        moves, values = self._on_offer(surrender)
        best = (values >= values.max(axis=0) - NOISE).argmax(axis=0)
        found = []
        for step in _LISTED[:-1][np.diff(best[_LISTED]) != 0]:
            below, above = best[step : step + 2]
            before, after = (values[above] - values[below])[step : step + 2]
            at = GRID[step] + (GRID[1] - GRID[0]) * before / (before - after)
            found.append(Crossing(moves[below], moves[above], float(at)))
        return found

    def _on_offer(self, surrender: bool) -> tuple[list[Move], Floats]:
        moves = [move for move in self.moves if surrender or move is not Move.SURRENDER]
        return moves, self.values[: len(moves)]

    def _unsure(self) -> Iterator[float]:
        """Counts at which the best move changes, or may, and that are far from any solved."""
        for below, above, at in self.offered + self.withheld:
            slope = np.interp(at, GRID, np.gradient(self.of(above) - self.of(below), GRID))
            if self._distance(at) > np.interp(slope, (0, _STEEP), _NEAR):
                yield at
        for offer in {Move.SURRENDER in self.moves, False}:
            second, best = np.sort(self._on_offer(offer)[1][:, _LISTED], axis=0)[-2:]
            doubtful = best - second < _DOUBT / self.rules.decks
            for place in (best - second).argmin(), 0, -1:
                if doubtful[place] and self._distance(at := float(GRID[_LISTED[place]])) > 1:
                    yield at

    def _distance(self, count: float) -> float:
        return min((abs(count - solved) for solved in self._errors), default=np.inf)

    def _solve_at(self, count: float) -> None:
        rough = np.array([np.interp(count, GRID, row) for row in self._rough])
        exact = rough.copy()
        # A split is slow to solve, and often far behind.
        rivals = rough[[move is not Move.SURRENDER for move in self.moves]]
        close = np.flatnonzero(rough > np.sort(rivals)[-2] - _DOUBT)
        moves = tuple(self.moves[place] for place in close)
        exact[close] = self.weights @ [self._exact(deal, moves, count) for deal in self.hands]
        self._errors[count] = exact - rough
        counts = sorted(self._errors)
        errors = np.array([self._errors[each] for each in counts]).T
        self._settle_on(self._rough + [np.interp(GRID, counts, row) for row in errors])

    def _exact(self, deal: Deal, moves: tuple[Move, ...], count: float) -> list[float]:
        shoe = typical_shoe(self.rules, count, (*deal.cards, self.up))
        return list(values_in(self.rules, Decision(deal.cards, self.up, moves), shoe).values())
