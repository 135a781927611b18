"""Whether some cards can be shared out among several takers, with none left over."""

from collections.abc import Sequence

import numpy as np

from game.solver.shoe import PIPS, SIZE, Ints

# Ways to measure cards: how many of each kind, how many of a kind or higher, and their pips with
# no card counting more than so many. What is left must measure no more than the takers still to
# come can take, and no less than they must.
_MEASURES = np.vstack([np.eye(SIZE), PIPS[:, None] <= PIPS, np.minimum(PIPS[:, None], PIPS)])

# This is bin packing, so the work needs a limit.
_MOST_TRIES = 400_000


def can_share_out(cards: Ints, takers: Sequence[Ints]) -> bool:
    """Whether one of each taker's tallies can be picked so that they add up to `cards`.

    With too many ways to try, the answer is yes.
    """
    pools = [_measured(tallies[(tallies <= cards).all(axis=1)]) for tallies in takers]
    if not all(pool.size for pool in pools):
        return False
    rests = _measured(cards[None])
    while pools and rests.size:
        pool = pools.pop(0)
        least = sum(other.min(axis=1, keepdims=True) for other in pools)
        most = sum(other.max(axis=1, keepdims=True) for other in pools)
        if rests.shape[1] * pool.shape[1] > _MOST_TRIES:
            return True
        fits = np.ones((rests.shape[1], pool.shape[1]), dtype=bool)
        for taken, low, high in zip(pool, rests - most, rests - least, strict=True):
            fits &= (low[:, None] <= taken) & (taken <= high[:, None])
        rest, taken = np.nonzero(fits)
        keys = [np.ravel_multi_index(tuple(m[:SIZE]), cards[:SIZE] + 1) for m in (rests, pool)]
        _, distinct = np.unique(keys[0][rest] - keys[1][taken], return_index=True)
        rests = rests.take(rest[distinct], axis=1) - pool.take(taken[distinct], axis=1)
    return bool(rests.size)


def _measured(tallies: Ints) -> Ints:
    """By measure and tally."""
    return (_MEASURES @ tallies[:, :SIZE].T).astype(np.int16)
