"""Which of some valued moves is best."""

from collections.abc import Mapping
from itertools import pairwise

from game.engine.moves import Move

# Values this close are equal: what parts them is rounding.
NOISE = 1e-12

_ORDER = tuple(Move)


def best_move(values: Mapping[Move, float]) -> Move:
    """The move worth most; of equals, the one that `Move` lists first."""
    enough = max(values.values()) - NOISE
    return min([move for move, worth in values.items() if worth >= enough], key=_ORDER.index)


def ranked(values: Mapping[Move, float]) -> tuple[Move, ...]:
    """The moves, best first."""
    by_value = sorted(values, key=values.__getitem__, reverse=True)
    if all(values[better] - values[worse] > NOISE for better, worse in pairwise(by_value)):
        return tuple(by_value)
    # Some are equal, and go in the order of `Move`.
    left, order = dict(values), []
    while left:
        order.append(best_move(left))
        del left[order[-1]]
    return tuple(order)
