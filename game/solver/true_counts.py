"""The Hi-Lo counts of a shoe that is dealt to its cut: how often and in what runs."""

from functools import cache, lru_cache
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.engine.cards import DECK, hi_lo
from game.engine.rules import Rules
from game.solver.shoe import Floats, Ints

# What one player and the dealer use between them, on average and at the least.
CARDS_A_ROUND, _FEWEST_CARDS = 5.45, 4
# A high card ends a round so much more often than a middling one, and a low card so much less.
# It is why dealing to a cut card costs the player a little.
_HIGH_ENDS = 0.35
# A steep ramp lives on rare counts. So a shoe is drawn too often, by this power of how rare its
# last count is, and counts for that much less.
_RARE_BOOST = 0.6

_LOW = sum(hi_lo([card]) > 0 for card in DECK)


class Starts(NamedTuple):
    """Each way for a round to start: its true count, the decks left, and its chance."""

    counts: Floats
    decks_left: Floats
    chances: Floats


class Courses(NamedTuple):
    """By round and shoe: the running count and the cards left as it starts, or 0 past the cut.

    `chances` says how much each shoe counts for.
    """

    running: NDArray[np.int16]
    left: NDArray[np.int16]
    chances: Floats


def true_counts(rules: Rules, cut: int | None = None) -> Starts:
    """`cut` is the cards behind the cut card, if not those that the rules leave."""
    return _starts(rules.decks, rules.shuffle_at if cut is None else cut)


@lru_cache(maxsize=32)
def _starts(decks: int, cut: int) -> Starts:
    size, low = decks * len(DECK), decks * _LOW
    lows, highs = np.indices((low + 1, low + 1))
    running = np.arange(-low, low + 1)
    parts = [np.array([[0], [decks], [1]], dtype=np.float64)]
    # After the first round, one is as likely to start at any depth as at the next.
    depths = np.arange(_FEWEST_CARDS - 1, size - cut)
    for run in np.array_split(depths, min(len(depths), 64)) if len(depths) else ():
        dealt = max(int(run[len(run) // 2]), _FEWEST_CARDS)
        chances = np.bincount((lows - highs + low).ravel(), _mixes(decks, dealt))
        rounds = chances * (1 - _HIGH_ENDS * running / dealt) * len(run) / CARDS_A_ROUND
        left = np.full(len(running), (size - dealt) / len(DECK))
        part = np.stack([running * len(DECK) / (size - dealt), left, rounds])
        parts.append(part[:, rounds > 1e-12])
    counts, decks_left, rounds = np.concatenate(parts, axis=1)
    return Starts(counts, decks_left, rounds / rounds.sum())


def drawn_courses(decks: int, cut: int, shoes: int, random: np.random.Generator) -> Courses:
    """Shoes dealt card by card, whose rounds start as often at each count as `true_counts` says."""
    size, low = decks * len(DECK), decks * _LOW
    lows, highs = np.indices((low + 1, low + 1), dtype=np.int16).reshape(2, -1)
    # Which cards come before the cut is drawn first, and then their order.
    mixes, last_count = _mixes(decks, size - cut), lows - highs + low
    boost = np.maximum(np.bincount(last_count, mixes), 1e-12)[last_count] ** -_RARE_BOOST
    drawn = random.permutation(evenly(mixes * boost, shoes))
    lows, highs, chances = lows[drawn], highs[drawn], 1 / boost[drawn]

    running, left = np.zeros((2, size // _FEWEST_CARDS, shoes), dtype=np.int16)
    left[0], started, count = size, np.ones(shoes, dtype=np.int64), np.zeros(shoes, dtype=np.int16)
    # The cards until the next round starts, where a high one goes further than a low one.
    due = random.random(shoes, np.float32) * CARDS_A_ROUND
    for dealt, to_come in enumerate(range(size - cut, 1, -1), start=1):
        card = (random.random(shoes, np.float32) * to_come).astype(np.int16)
        is_low, is_high = card < lows, card >= to_come - highs
        lows, highs, tag = lows - is_low, highs - is_high, is_low.astype(np.int8) - is_high
        count += tag
        if dealt >= _FEWEST_CARDS - 1:
            due -= 1 - np.float32(_HIGH_ENDS) * tag
            starting = np.flatnonzero(due < 0)
            place = started[starting] * shoes + starting
            running.put(place, count[starting])
            left.put(place, size - dealt)
            started[starting] += 1
            due[starting] += CARDS_A_ROUND
    most = started.max()
    return Courses(running[: most + 1], left[: most + 1], chances / chances.sum())


def evenly(weights: Floats, count: int) -> Ints:
    """So many places in order, each as near as can be to its weight's share of them."""
    summed = weights.cumsum()
    places: Ints = np.searchsorted(summed, (np.arange(count) + 1 / 2) * summed[-1] / count)
    return places


def _mixes(decks: int, dealt: int) -> Floats:
    """By the low cards among so many and then by the high ones, in one row: the chance of both."""
    size, low = decks * len(DECK), decks * _LOW
    neutrals = dealt - np.indices((low + 1, low + 1)).sum(axis=0)
    orders = np.outer(_ways(low), _ways(low)) * _ways(size - 2 * low).take(neutrals, mode="clip")
    possible = (neutrals >= 0) & (neutrals <= size - 2 * low)
    return np.ravel(orders * possible / float(comb(size, dealt)))


@cache
def _ways(cards: int) -> Floats:
    return np.array([comb(cards, taken) for taken in range(cards + 1)], dtype=np.float64)
