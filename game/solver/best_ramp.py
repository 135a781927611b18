"""The ramp with the highest score for a spread, found exactly.

A score rises with a round's mean over the root of its mean square. The ramps that fall short of
any one score lie under a concave curve, so the best is a corner of the hull of all ramps: for some
price on the square, it has the highest mean less that price. Only corners need be tried.
"""

from math import sqrt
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
    best = _best_at(0, moments, spread)
    if best.mean > 0:
        meekest = _corner((*[1] * (len(moments) - 1), spread), moments)
        best = _best_between(meekest, best, moments, spread)
    return trimmed((0,) * play_from + best.steps)


def _best_between(meekest: _Corner, boldest: _Corner, moments: Floats, spread: int) -> _Corner:
    best, sides = max(meekest, boldest, key=_merit), [(meekest, boldest)]
    while sides:
        one, other = sides.pop()
        if one.square == other.square:
            continue
        price = (one.mean - other.mean) / (one.square - other.square)
        found = _best_at(price, moments, spread)
        beyond = found.mean - one.mean - price * (found.square - one.square)
        if beyond > _HAIR:
            best = max(best, found, key=_merit)
            # No ramp lies further beyond this side than the one found, which bounds each half.
            halves = (end for end in (one, other) if _merit(end, beyond) > _merit(best))
            sides += ((end, found) for end in halves)
    return best


def _merit(corner: _Corner, gain: float = 0) -> float:
    return (corner.mean + gain) / sqrt(corner.square)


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
