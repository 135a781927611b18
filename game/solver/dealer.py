"""Where the dealer finishes, for many hands of the player's at once.

This is where the solver spends its time: a chance for every hand and every set of dealer's cards.
"""

from collections.abc import Iterator
from functools import cache, reduce
from operator import imul
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from game.engine.hand import Hand, Outcome, is_blackjack, total
from game.engine.rules import Rules
from game.engine.settlement import pays, showdown
from game.solver.hands import LIMIT, all_hands, codes
from game.solver.shoe import KINDS, MOST_CARDS, SIZE, Floats, Ints, Shoe

TOTALS = (17, 18, 19, 20, 21)

# Each way for the dealer to finish, with a hand that shows it.
FINISHES = {
    **{str(points): ("T", "5", KINDS[points - 16]) for points in TOTALS},
    "blackjack": ("A", "T"),
    "bust": ("T", "6", "T"),
}

# Thousands of hands share a few hundred tallies within each of these groups of places.
_GROUPS = ((0, SIZE), (1, 2, 3), (4, 5, 6, 7, 8, 9))

# So many chances at a time stay in the processor's cache.
_BLOCK = 32_000


class _DealerHands(NamedTuple):
    """The sets of cards on which a dealer stands with one total, blackjack aside."""

    # By place of the tally and set.
    tallies: Ints
    # By set and up card: in how many orders the dealer can draw it.
    orders: Floats


def finishes(rules: Rules, shoe: Shoe, out: Ints, ups: tuple[int, ...]) -> Floats:
    """By finish, tally and up card: the chance of those cards, that up card and that finish."""
    dealt, blackjack = shoe.deals(out, ups)
    stands = list(_stands(rules, shoe, out, ups, [len(out)] * len(TOTALS)))
    return np.stack([*stands, blackjack, np.maximum(dealt - blackjack - sum(stands), 0)])


def standing(rules: Rules, shoe: Shoe, out: Ints, points: Ints, ups: tuple[int, ...]) -> Floats:
    """By tally and up card: their chance, times what a bet standing on `points` brings back.

    Every hand is first paid as a winner, and then loses what each finish takes away. That leaves
    out the dealer's busts, and the totals below the player's. Hands of different splits often
    have the same cards out, and share the work.
    """
    order = np.argsort(points.astype(np.int8), kind="stable")
    points = points[order]
    firsts, rows = _distinct(codes(out)[order])
    distinct = out.take(order[firsts], axis=0)
    dealt, blackjack = shoe.deals(distinct, ups)
    won = float(pays(rules, Outcome.WIN))
    returns: Floats = ((dealt - blackjack) * (1 + won)).take(rows, axis=0)

    matched = np.searchsorted(points, TOTALS, side="right")
    stands = _stands(rules, shoe, distinct, ups, np.searchsorted(firsts, matched).tolist())
    for chances, count, results in zip(stands, matched, showdowns(), strict=False):
        lost = chances.take(rows[:count], axis=0)
        lost *= (won - results)[points[:count], None]
        returns[:count] -= lost
    returns[order] = returns.copy()
    return returns


@cache
def showdowns() -> Floats:
    """By finish and the player's points: what a bet that stands wins or loses."""
    hands = all_hands()
    results = np.zeros((len(FINISHES), LIMIT + 1))
    for points, example in zip(*np.unique(hands.points, return_index=True), strict=True):
        # As if from a split, so that 21 is never a blackjack.
        hand = Hand(hands.cards[example], from_split=True)
        outcomes = (showdown(hand, dealer) for dealer in FINISHES.values())
        results[:, points] = [float(pays(Rules(), outcome)) for outcome in outcomes]
    return results


def _distinct(keys: Ints) -> tuple[Ints, Ints]:
    """Where each key first occurs, in rising order, and which of those places each key goes by."""
    _, firsts, same = np.unique(keys, return_index=True, return_inverse=True)
    is_first = np.zeros(len(keys), dtype=bool)
    is_first[firsts] = True
    return np.flatnonzero(is_first), (np.cumsum(is_first) - 1)[firsts][same]


def _stands(
    rules: Rules, shoe: Shoe, out: Ints, ups: tuple[int, ...], wanted: list[int]
) -> Iterator[Floats]:
    """For each total: its chance, by up card, along with each of the first `wanted` tallies."""
    _hold_blas_to_one_thread()
    dealer = _dealer_hands(rules.soft17, ups)
    groups = [_Group(out, places) for places in _GROUPS]
    for (tallies, orders), count in zip(dealer, wanted, strict=True):
        chances = np.empty((count, len(ups)))
        (first, first_rows), *others = [(g.factors(shoe, tallies), g.rows) for g in groups]
        step = _BLOCK // len(orders)
        for start in range(0, count, step):
            block = slice(start, min(start + step, count))
            product = first.take(first_rows[block], axis=0)
            for table, rows in others:
                product *= table.take(rows[block], axis=0)
            product.dot(orders, out=chances[block])
        yield chances


class _Group:
    """The few different counts that many tallies have in some places, and each tally's row."""

    def __init__(self, out: Ints, places: tuple[int, ...]) -> None:
        packed = out[:, places] @ MOST_CARDS ** np.arange(len(places))
        _, examples, self.rows = np.unique(packed, return_index=True, return_inverse=True)
        self.counts = {place: out[examples, place] for place in places}
        self.ranges = [np.arange(c.max(initial=0) + 1)[:, None] for c in self.counts.values()]

    def factors(self, shoe: Shoe, dealer: Ints) -> Floats:
        """By row and dealer's set: what these places contribute to the chance of both."""
        return reduce(imul, (
            shoe.factors[place].take(every + dealer[place]).take(counts, axis=0)
            for (place, counts), every in zip(self.counts.items(), self.ranges, strict=True)
        ))


@cache
def _dealer_hands(soft17: str, ups: tuple[int, ...]) -> list[_DealerHands]:
    hands, orders = all_hands(), _orders(soft17)[:, ups]
    by_total = [orders.any(axis=1) & (hands.points == points) for points in TOTALS]
    return [_DealerHands(hands.tallies[sets].T.copy(), orders[sets]) for sets in by_total]


@cache
def _orders(soft17: str) -> Floats:
    """By hand and up card: in how many orders a dealer draws it and stands, blackjack aside."""
    rules, hands = Rules(soft17=soft17), all_hands()
    draws = np.array([[rules.dealer_draws(total(cards))] for cards in hands.cards])
    orders = np.zeros((len(draws), SIZE))
    orders[hands.drawn[:, 0], np.arange(SIZE)] = 1
    hands.spread(orders, draws, LIMIT)
    orders[draws[:, 0] | [is_blackjack(cards) for cards in hands.cards]] = 0
    return orders


@cache
def _hold_blas_to_one_thread() -> None:
    # For good: the limit is the whole process's, so undoing it would race with other threads.
    threadpool_limits(limits=1, user_api="blas")
