"""Refuse a shoe that cannot see the round out, in any line of play that a value depends on.

Only the sets of cards matter, not their order. A round runs out if the cards left can be shared
among finished hands and a dealer who must still draw, or among finished hands, a hand that wants
a card, and the hole.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from game.engine.cards import Card
from game.engine.errors import CardError
from game.engine.moves import Decision
from game.engine.rules import Rules
from game.solver.dealer_hands import unfinished
from game.solver.hands import LIMIT, all_hands
from game.solver.shoe import ONE_CARD, PIPS, SIZE, Floats, Ints, blackjack_hole, kind
from game.solver.split import follow
from game.solver.tree import Play, Tree

# No hand takes more, its bust included, and nor does a dealer.
_MOST_PIPS = LIMIT + 9

# Ways to measure cards: how many of each kind, how many of a kind or higher, and their pips with
# no card counting more than so many. What is left must measure no more than the takers still to
# come can take, and no less than they must.
_MEASURES = np.vstack([np.eye(SIZE), PIPS[:, None] <= PIPS, np.minimum(PIPS[:, None], PIPS)])

# This is bin packing, so the work needs a limit.
_MOST_TRIES = 400_000


class _Draws(NamedTuple):
    """The tallies that a hand may have drawn when it wants a card, stands, and ends in any way."""

    wanting: Ints
    standing: Ints
    ended: Ints


def dealer_can_run_out(rules: Rules, up: int, left: Ints) -> bool:
    return not left[SIZE] or bool((unfinished(rules.soft17, up) == left).all(axis=1).any())


def hand_can_run_out(rules: Rules, tree: Tree, up: int, left: Ints) -> bool:
    """However the hand is played: its best play is known only once every play has a value."""
    if is_plenty(left, 1):
        return False
    orders = np.zeros(len(tree.hands))
    orders[0] = 1
    all_hands().spread(orders, ~tree.ended, tree.room)
    draws = _draws(tree, orders * ~tree.ended, orders * (tree.sizes > 1))
    return _runs_out(rules, up, left, draws, 1)


def split_can_run_out(rules: Rules, half: Play, most: int, up: int, left: Ints) -> bool:
    """With each hand played as `half` is, never resplitting or resplitting to `most` hands."""
    if is_plenty(left, most):
        return False
    pair_card = kind(half.tree.root[0])
    for hands in range(2, most + 1):
        starts = np.zeros((len(half.tree.hands), 1, 1))
        starts[0] = 1
        if 2 < hands < most:
            # Resplitting stops short of the limit only if no hand is dealt a pair card.
            starts[all_hands().drawn[pair_card, 0]] = -1
        paths = follow(half, starts)
        draws = _draws(half.tree, paths.drawing, paths.single + paths.double)
        if _runs_out(rules, up, left - (hands - 2) * ONE_CARD[pair_card], draws, hands):
            return True
    return False


def is_plenty(left: Ints, hands: int) -> bool:
    """Whether there is more here than so many hands and a dealer could ever take."""
    return bool(left[:SIZE] @ PIPS > _MOST_PIPS * (hands + 1))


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


def cards_out(decision: Decision) -> tuple[Card, ...]:
    """The cards that a decision itself shows to be out of the shoe."""
    other_half = decision.cards[:1] if decision.from_split else ()
    return (*decision.cards, decision.up, *other_half)


def too_few(left: Ints) -> CardError:
    count = {0: "none is", 1: "only 1 is"}.get(int(left[SIZE]), f"only {left[SIZE]} are")
    return CardError(f"Too few cards to finish the round: {count} left in the shoe.")


def check_hole(up: Card, left: Ints) -> None:
    """Refuse a shoe with no hole card in it, or none but those that make a blackjack."""
    if not left[SIZE]:
        raise too_few(left)
    hole = blackjack_hole(kind(up))
    if hole is not None and left[hole] == left[SIZE]:
        raise CardError("The dealer must have blackjack: every card left would make one.")


def _draws(tree: Tree, drawing: Floats, ending: Floats) -> _Draws:
    """From how many orders of the cards draw on each row of the tree, and end on it."""
    drawn = tree.out - tree.out[0]
    wanting, ends = drawn[drawing.ravel() > 0], ending.ravel() > 0
    after = (wanting[:, None] + ONE_CARD).reshape(-1, SIZE + 1)
    busts = after[after[:, :SIZE] @ PIPS > tree.room]
    return _Draws(wanting, drawn[ends & (tree.prizes == 0)], np.concatenate([drawn[ends], busts]))


def _runs_out(rules: Rules, up: int, left: Ints, draws: _Draws, hands: int) -> bool:
    peeked = blackjack_hole(up) if rules.peek else None
    holes = ONE_CARD[[card for card in range(SIZE) if card != peeked]]
    # The dealer draws only if some hand stands.
    lines = [[unfinished(rules.soft17, up), draws.standing, *[draws.ended] * (hands - 1)]]
    lines += [[holes, draws.wanting, *[draws.ended] * before] for before in range(hands)]
    return any(can_share_out(left, takers) for takers in lines)


def _measured(tallies: Ints) -> Ints:
    """By measure and tally."""
    return (_MEASURES @ tallies[:, :SIZE].T).astype(np.int16)
