"""Which of some valued moves is best."""

from collections.abc import Mapping

from game.engine.moves import Move

# Values this close are equal: what parts them is rounding.
NOISE = 1e-12


def best_move(values: Mapping[Move, float]) -> Move:
    """The move worth most; of equals, the one that `Move` lists first."""
    enough = max(values.values()) - NOISE
    return next(move for move in Move if move in values and values[move] >= enough)


def ranked(values: Mapping[Move, float]) -> tuple[Move, ...]:
    """The moves, best first."""
    left, order = dict(values), []
    while left:
        order.append(best_move(left))
        del left[order[-1]]
    return tuple(order)
