"""The sets of cards that a dealer can hold, and in how many orders. No shoe comes into it."""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

import numpy as np

from game.engine.hand import is_blackjack, total
from game.engine.rules import Rules
from game.solver.hands import LIMIT, all_hands
from game.solver.shoe import KINDS, ONE_CARD, SIZE, Flags, Floats, Ints

TOTALS = (17, 18, 19, 20, 21)

# A tally in two parts: its aces, its twos and its size, and its other cards.
LOW, HIGH = [0, 1, SIZE], list(range(2, SIZE))


class StandingSets(NamedTuple):
    """The sets on which a dealer stands, blackjack aside, as low parts joined to high parts.

    Their orders would make a matrix with a row for each low part, and a column for each total, up
    card and high part. It is nearly empty, so only some blocks of it are kept.
    """

    lows: Ints
    highs: Ints
    # The columns that are not empty.
    places: Ints
    # For each number of cards in a high part: which of `lows`, which of `places`, and the orders.
    blocks: list[tuple[slice, slice, Floats]]


def totals(rules: Rules) -> tuple[int, ...]:
    """Those on which the dealer finishes and does not simply lose."""
    return TOTALS + rules.variant.pushing_totals


@cache
def standing_sets(soft17: str, finals: tuple[int, ...], ups: tuple[int, ...]) -> StandingSets:
    hands = all_hands()
    orders, draws = _orders(soft17)
    orders = orders[:, ups]
    stands = orders.any(axis=1) & ~draws & [not is_blackjack(cards) for cards in hands.cards]
    found = [(hands.tallies[stands], hands.points[stands] - TOTALS[0], orders[stands])]
    for place in range(len(TOTALS), len(finals)):
        busts, ways = _busting_with(finals[place], orders, draws)
        found.append((busts, np.full(len(busts), place), ways))
    tallies, ends, orders = (np.concatenate(part) for part in zip(*found, strict=True))
    highs, high_rows = np.unique(tallies[:, HIGH], axis=0, return_inverse=True)
    sizes = tallies[:, HIGH].sum(axis=1)

    lows: list[Ints] = []
    places: list[int] = []
    blocks = []
    for size in np.unique(sizes):
        sets = sizes == size
        parts, rows = np.unique(tallies[sets][:, LOW], axis=0, return_inverse=True)
        matrix = np.zeros((len(parts), len(finals), len(ups), len(highs)))
        matrix[rows.ravel(), ends[sets], :, high_rows.ravel()[sets]] = orders[sets]
        columns = np.flatnonzero(matrix.any(axis=0))
        blocks.append(
            (
                slice(len(lows), len(lows) + len(parts)),
                slice(len(places), len(places) + len(columns)),
                matrix.reshape(len(parts), -1).take(columns, axis=1),
            )
        )
        lows.extend(parts)
        places.extend(columns.tolist())
    return StandingSets(np.array(lows), highs, np.array(places), blocks)


def _busting_with(points: int, orders: Floats, draws: Flags) -> tuple[Ints, Floats]:
    """The tallies with which a dealer busts on this total, and by up card in how many orders."""
    hands = all_hands()
    ways: dict[tuple[int, ...], Floats] = defaultdict(lambda: np.zeros(orders.shape[1]))
    for row in np.flatnonzero(draws & orders.any(axis=1)):
        for last, card in zip(ONE_CARD, KINDS, strict=True):
            if total((*hands.cards[row], card)).points == points:
                ways[tuple(hands.tallies[row] + last)] += orders[row]
    return np.array(list(ways)), np.array(list(ways.values()))


@cache
def unfinished(soft17: str, up: int) -> Ints:
    """The tallies that a dealer can add to this up card, the hole card too, and still draw."""
    orders, draws = _orders(soft17)
    tallies: Ints = all_hands().tallies[draws & (orders[:, up] > 0)] - ONE_CARD[up]
    return tallies.compress(tallies[:, SIZE] > 0, axis=0)


@cache
def _orders(soft17: str) -> tuple[Floats, Flags]:
    """By hand: in how many orders a dealer reaches it from each up card, and whether to draw."""
    rules, hands = Rules(soft17=soft17), all_hands()
    draws = np.array([rules.dealer_draws(total(cards)) for cards in hands.cards])
    orders = np.zeros((len(draws), SIZE))
    orders[hands.drawn[:, 0], np.arange(SIZE)] = 1
    hands.spread(orders, draws[:, None], LIMIT)
    return orders, draws
