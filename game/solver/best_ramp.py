"""The ramp with the highest score for a spread, found exactly.

A score rises with a round's mean over the root of its mean square. The ramps that fall short of
any one score lie under a concave curve, so the best is a corner of the hull of all ramps: for some
price on the square, it has the highest mean less that price. Each corner is tried.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from game.solver.ramp import CountedShoe, trimmed
from game.solver.shoe import Floats

# The true count by which the largest bet is out.
TOP_COUNT = 8
_HAIR = 1e-13


class _Corner(NamedTuple):
    steps: tuple[int, ...]
    mean: float
    square: float


def best_ramp(shoe: CountedShoe, spread: int, play_from: int = 0) -> tuple[int, ...]:
    """Whole bets that start at 1, never fall and reach `spread` by `TOP_COUNT`.

    It sits out the counts below a `play_from` above 0. Where all lose, it is the one to lose least.
    """
    moments = shoe.moments(TOP_COUNT + 1)[play_from:]
    best = boldest = _best_at(0, moments, spread)
    if boldest.mean > 0:
        meekest = _corner((*[1] * (len(moments) - 1), spread), moments)
        corners = meekest, boldest, *_between(meekest, boldest, moments, spread)
        best = max(corners, key=lambda corner: corner.mean / corner.square**0.5)
    return trimmed((0,) * play_from + best.steps)


def _between(low: _Corner, high: _Corner, moments: Floats, spread: int) -> Iterator[_Corner]:
    sides = [(low, high)]
    while sides:
        low, high = sides.pop()
        if low.square < high.square:
            price = (high.mean - low.mean) / (high.square - low.square)
            found = _best_at(price, moments, spread)
            if found.mean - low.mean > price * (found.square - low.square) + _HAIR:
                yield found
                sides += (low, found), (found, high)


def _best_at(price: float, moments: Floats, spread: int) -> _Corner:
    bets = np.arange(1, spread + 1)
    # By count and bet: the most that a ramp can be worth up to there.
    worths = [np.where(bets == 1, 0, -np.inf)]
    for mean, square in moments[1:-1]:
        worths.append(np.maximum.accumulate(worths[-1]) + bets * (mean - price * square * bets))
    steps = [spread]
    for worth in reversed(worths):
        steps.insert(0, int(worth[: steps[0]].argmax()) + 1)
    return _corner(tuple(steps), moments)


def _corner(steps: tuple[int, ...], moments: Floats) -> _Corner:
    return _Corner(steps, float(moments[:, 0] @ steps), float(moments[:, 1] @ np.square(steps)))
