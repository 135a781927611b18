"""Where best play leads, read from a solved table: the hands that it passes through and ends on."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from game.engine.moves import Move
from game.solver.deals import Deal
from game.solver.hands import all_hands
from game.solver.ranking import NOISE
from game.solver.shoe import SIZE, Floats
from game.solver.split import Paths, follow_choices
from game.solver.table import Table, prefix
from game.solver.tree import Tree

_PLAYED_ON = (Move.STAND, Move.HIT, Move.DOUBLE)


class Opening(NamedTuple):
    """By up card: how much of a deal is split, how much surrendered, and how much played on."""

    split: Floats
    surrendered: Floats
    played: Floats


def opening(deal: Deal) -> Opening:
    never = np.full(SIZE, -np.inf)
    playing = np.max([deal.values[move] for move in _PLAYED_ON if move in deal.values], axis=0)
    splitting, giving_up = (deal.values.get(move, never) for move in (Move.SPLIT, Move.SURRENDER))
    split = deal.paired * ((splitting > playing + NOISE) & (splitting >= giving_up - NOISE))
    surrendered = (1 - split) * (giving_up > playing + NOISE)
    return Opening(split, surrendered, 1 - split - surrendered)


def played_on(dealt: Iterable[Deal]) -> Floats:
    """By row of the unsplit tree and up card: the orders of two cards that stand, hit or double."""
    starts = np.zeros((len(all_hands().cards), SIZE))
    for deal in dealt:
        starts[deal.row] = len(set(deal.cards)) * opening(deal).played
    return starts


def lines(tree: Tree, table: Table, starts: Floats, free: bool = False) -> Paths:
    """`starts` runs by row of the tree and up card. The paths have one start."""
    stand, hit, double = (values(tree, table, move, free) for move in _PLAYED_ON)
    # A move that is not allowed is NaN, which wins no comparison.
    doubles = double > np.fmax(stand, hit) + NOISE
    hits = ~doubles & ((hit > stand + NOISE) | (tree.sizes < 2)[:, None])
    return follow_choices(tree, (hits, doubles), starts[:, None])


def values(tree: Tree, table: Table, move: Move, free: bool = False) -> Floats:
    """By row of the tree and up card."""
    half = tree.root[0] if tree.from_split else None
    return table.rows(all_hands().codes[tree.hands] + prefix(move, half, free=free))
