"""Where the dealer finishes, for many hands of the player's at once.

This is where the solver spends its time: a chance for every hand and every set of dealer's cards.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import numpy as np
from threadpoolctl import threadpool_limits

from game.engine.hand import Hand, Outcome, is_blackjack, total
from game.engine.rules import Rules
from game.engine.settlement import pays, showdown
from game.solver.hands import LIMIT, all_hands
from game.solver.shoe import KINDS, MOST_CARDS, SIZE, Floats, Ints, Shoe

TOTALS = (17, 18, 19, 20, 21)

# Each way for the dealer to finish, with a hand that shows it.
FINISHES = {
    **{str(points): ("T", "5", KINDS[points - 16]) for points in TOTALS},
    "blackjack": ("A", "T"),
    "bust": ("T", "6", "T"),
}

# Thousands of hands share a few hundred tallies within each of these groups of places.
_GROUPS = ((0, 1), (2, 3, 4), (5, 6, 7, 8, 9, SIZE))

# So many chances at a time stay in the processor's cache.
_BLOCK = 16_000


@dataclass(frozen=True, slots=True)
class _DealerHands:
    """The sets of cards on which a dealer stands, by total, blackjack aside."""

    # By place of the tally and set.
    tallies: Ints
    # By set and up card: in how many orders the dealer can draw it.
    orders: Floats
    spans: tuple[slice, ...]


def finishes(rules: Rules, shoe: Shoe, out: Ints, ups: tuple[int, ...]) -> Floats:
    """By finish, tally and up card: the chance of those cards, that up card and that finish."""
    dealt, blackjack = shoe.deals(out, ups)
    stands = list(_stands(rules, shoe, out, ups, [len(out)] * len(TOTALS)))
    return np.stack([*stands, blackjack, np.maximum(dealt - blackjack - sum(stands), 0)])


def standing(rules: Rules, shoe: Shoe, out: Ints, points: Ints, ups: tuple[int, ...]) -> Floats:
    """By tally and up card: their chance, times what a bet standing on `points` brings back.

    Every hand is first paid as a winner, and then loses what each finish takes away. That leaves
    out the dealer's busts, and the totals below the player's.
    """
    order = np.argsort(points, kind="stable")
    out, points = out[order], points[order]
    dealt, blackjack = shoe.deals(out, ups)
    results = showdowns()
    won = float(pays(rules, Outcome.WIN))
    back = (dealt - blackjack) * (1 + won)
    matched = np.searchsorted(points, TOTALS, side="right").tolist()
    for finish, chances in enumerate(_stands(rules, shoe, out, ups, matched)):
        rows = slice(len(chances))
        chances *= (won - results[finish, points[rows]])[:, None]
        back[rows] -= chances
    unsorted = np.empty_like(back)
    unsorted[order] = back
    return unsorted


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


def _stands(
    rules: Rules, shoe: Shoe, out: Ints, ups: tuple[int, ...], wanted: list[int]
) -> Iterator[Floats]:
    """For each total: its chance along with each of the first `wanted` tallies, by up card."""
    _hold_blas_to_one_thread()
    dealer = _dealer_hands(rules.soft17, ups)
    groups = [_factors(shoe, out, dealer.tallies, places) for places in _GROUPS]
    for span, count in zip(dealer.spans, wanted, strict=True):
        orders = dealer.orders[span]
        (first, first_rows), *others = [(table[:, span].copy(), rows) for table, rows in groups]
        step = _BLOCK // len(orders)
        chances = np.empty((count, len(ups)))
        for start in range(0, count, step):
            block = slice(start, min(start + step, count))
            product = first.take(first_rows[block], axis=0)
            for table, rows in others:
                product *= table.take(rows[block], axis=0)
            np.matmul(product, orders, out=chances[block])
        yield chances


def _factors(shoe: Shoe, out: Ints, dealer: Ints, places: tuple[int, ...]) -> tuple[Floats, Ints]:
    """What these places add to each chance: a table by dealer's set, and each tally's row in it."""
    packed = out[:, places] @ MOST_CARDS ** np.arange(len(places))
    _, examples, rows = np.unique(packed, return_index=True, return_inverse=True)
    table = np.ones((len(examples), dealer.shape[1]))
    for place in places:
        counts = out[examples, place]
        together = np.arange(counts.max(initial=0) + 1)[:, None] + dealer[place]
        table *= shoe.factors[place].take(together).take(counts, axis=0)
    return table, rows


@cache
def _dealer_hands(soft17: str, ups: tuple[int, ...]) -> _DealerHands:
    hands, orders = all_hands(), _orders(soft17)[:, ups]
    sets = np.flatnonzero(orders.any(axis=1))
    sets = sets[np.argsort(hands.points[sets], kind="stable")]
    edges = [*np.searchsorted(hands.points[sets], TOTALS), len(sets)]
    spans = tuple(slice(*edge) for edge in pairwise(edges))
    return _DealerHands(hands.tallies[sets].T.copy(), orders[sets], spans)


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
