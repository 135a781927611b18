"""Where the dealer finishes, for many hands of the player's at once.

This is where the solver spends its time: a chance for every hand and every set of dealer's cards.
Each is a factor for the low parts of the two tallies times a factor for their high parts. Tens of
thousands of hands share a few hundred low parts, so the sum over those is done once for each.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise

import numpy as np
from threadpoolctl import threadpool_limits

from game.engine.cards import Card
from game.engine.hand import Hand, Outcome
from game.engine.rules import Rules
from game.engine.settlement import pays, showdown
from game.solver.dealer_hands import HIGH, LOW, StandingSets, standing_sets, totals
from game.solver.hands import LIMIT, all_hands
from game.solver.shoe import KINDS, SIZE, Floats, Ints, Shoe

# Where a dealer's blackjack is among the finishes.
BLACKJACK_FINISH = -2

# So many low parts, and so many hands, at a time stay in the processor's cache.
_BATCH, _HANDS = 128, 1024

# A key packs a tally into one number: its low part, times `_HIGH_KEYS`, plus its high part.
_HIGH_KEYS = 32 ** len(HIGH)
_KEY = np.empty(SIZE + 1, dtype=np.int64)
_KEY[HIGH + LOW] = 32 ** np.arange(SIZE + 1)


def finishes(rules: Rules, shoe: Shoe, out: Ints, ups: tuple[int, ...]) -> Floats:
    """By finish, tally and up card: the chance of those cards, that up card and that finish."""
    dealt, blackjack = shoe.deals(out, ups)
    examples, rows = _distinct(out @ _KEY)
    stands = _stands(rules, shoe, out[examples], ups)[rows].swapaxes(0, 1)
    return np.stack([*stands, blackjack, np.maximum(dealt - blackjack - stands.sum(axis=0), 0)])


def standing(rules: Rules, shoe: Shoe, out: Ints, points: Ints, ups: tuple[int, ...]) -> Floats:
    """By tally, stake and up card: their chance, times what standing on `points` brings back.

    Every hand is first paid as a winner, and then loses what each finish takes away. That leaves
    out the dealer's busts. Hands of different splits often have the same cards out, and share the
    work.
    """
    examples, rows = _distinct(out @ _KEY)
    distinct = out.take(examples, axis=0)
    dealt, blackjack = shoe.deals(distinct, ups)
    won = brought_back(rules, np.array(float(pays(rules, Outcome.WIN))))[:, None]
    returns: Floats = ((dealt - blackjack)[:, None] * won).take(rows, axis=0)
    stands = _stands(rules, shoe, distinct, ups)
    taken = won - brought_back(rules, showdowns(rules)[:BLACKJACK_FINISH].T).swapaxes(1, 2)
    for start in range(0, len(out), _HANDS):
        hands = slice(start, start + _HANDS)
        returns[hands] -= taken[points[hands]] @ stands.take(rows[hands], axis=0)
    return returns


def brought_back(rules: Rules, results: Floats) -> Floats:
    """What these results bring back, in a new last axis: to the player's own bet, and where the
    rules have them, to a free stake."""
    stakes = [results + 1, np.maximum(results, 0)]
    return np.stack(stakes[: 1 + rules.variant.free_stakes], axis=-1)


def finished_hands(rules: Rules) -> dict[str, tuple[Card, ...]]:
    """Each way for the dealer to finish, with a hand that shows it."""
    return {
        **{str(points): ("T", "5", KINDS[points - 16]) for points in totals(rules)},
        "blackjack": ("A", "T"),
        "bust": ("T", "6", "T"),
    }


@lru_cache(maxsize=64)
def showdowns(rules: Rules) -> Floats:
    """By finish and the player's points: what a bet that stands wins or loses."""
    hands, dealers = all_hands(), finished_hands(rules).values()
    results = np.zeros((len(dealers), LIMIT + 1))
    for points, example in zip(*np.unique(hands.points, return_index=True), strict=True):
        # As if from a split, so that 21 is never a blackjack.
        hand = Hand(hands.cards[example], from_split=True)
        outcomes = (showdown(rules, hand, dealer) for dealer in dealers)
        results[:, points] = [float(pays(rules, outcome)) for outcome in outcomes]
    return results


def _stands(rules: Rules, shoe: Shoe, out: Ints, ups: tuple[int, ...]) -> Floats:
    """By tally, total and up card: the chance of those cards, that up card and that total.

    The tallies must be in the order of their keys, where those with one low part lie together.
    """
    _hold_blas_to_one_thread()
    dealer = standing_sets(rules.soft17, finals := totals(rules), ups)
    low_keys, high_keys = np.divmod(out @ _KEY, _HIGH_KEYS)
    starts = np.flatnonzero(np.diff(low_keys, prepend=-1))
    examples, high_rows = _distinct(high_keys)
    high = _factors(shoe, HIGH, out[examples], dealer.highs)

    chances = np.empty((len(out), len(finals) * len(ups)))
    spans = pairwise([*starts.tolist(), len(out)])
    summed = _summed(shoe, out[starts], dealer, chances.shape[1])
    for (start, end), by_high in zip(spans, summed, strict=True):
        high.take(high_rows[start:end], axis=0).dot(by_high, out=chances[start:end])
    return chances.reshape(len(out), len(finals), len(ups))


def _distinct(keys: Ints) -> tuple[Ints, Ints]:
    """A place where each different key occurs, smallest key first, and each key's rank in those."""
    different, ranks = np.unique(keys, return_inverse=True)
    places = np.empty_like(different)
    places[ranks] = np.arange(len(keys))
    return places, ranks


def _factors(shoe: Shoe, places: list[int], out: Ints, parts: Ints) -> Floats:
    """By tally and part of a dealer's set: what these places bring to the chance of both."""
    table = np.ones((len(out), len(parts)))
    counts = np.arange(out.max(initial=0) + 1)[:, None]
    for place, part in zip(places, parts.T, strict=True):
        table *= shoe.factors[place].take(counts + part).take(out[:, place], axis=0)
    return table


def _summed(shoe: Shoe, out: Ints, dealer: StandingSets, width: int) -> Iterator[Floats]:
    """For each tally, the sum over the dealer's low parts: by high part, then total and up card.

    The one matrix is filled again each time, which keeps it in the processor's cache.
    """
    filled = np.zeros(width * len(dealer.highs))
    by_high = filled.reshape(width, -1).T
    sums = np.empty((min(len(out), _BATCH), len(dealer.places)))
    for start in range(0, len(out), _BATCH):
        batch = _factors(shoe, LOW, out[start : start + _BATCH], dealer.lows)
        for lows, places, orders in dealer.blocks:
            np.matmul(batch[:, lows], orders, out=sums[: len(batch), places])
        for row in sums[: len(batch)]:
            filled[dealer.places] = row
            yield by_high


@cache
def _hold_blas_to_one_thread() -> None:
    # For good: the limit is the whole process's, so undoing it would race with other threads.
    threadpool_limits(limits=1, user_api="blas")
