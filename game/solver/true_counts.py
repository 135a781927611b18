"""How often a round starts at each Hi-Lo true count, in a shoe that is dealt to its cut."""

from functools import lru_cache
from math import comb
from typing import NamedTuple

import numpy as np

from game.engine.cards import DECK, hi_lo
from game.engine.rules import Rules
from game.solver.shoe import Floats

# What one player and the dealer use between them, on average and at the least.
CARDS_A_ROUND, _FEWEST_CARDS = 5.45, 4
# A high card ends a round so much more often than a middling one, and a low card so much less.
# It is why dealing to a cut card costs the player a little.
_HIGH_ENDS = 0.35

_LOW = sum(hi_lo([card]) > 0 for card in DECK)


class Starts(NamedTuple):
    """Each way for a round to start: its true count, the decks left, and its chance."""

    counts: Floats
    decks_left: Floats
    chances: Floats


def true_counts(rules: Rules) -> Starts:
    return _starts(rules.decks, rules.shuffle_at)


@lru_cache(maxsize=32)
def _starts(decks: int, cut: int) -> Starts:
    size, low = decks * len(DECK), decks * _LOW
    ways = np.array([comb(low, taken) for taken in range(low + 1)], dtype=np.float64)
    neutral_ways = np.array([comb(size - 2 * low, taken) for taken in range(size + 1)], dtype=float)
    lows, highs = np.indices((low + 1, low + 1))
    both, running = np.outer(ways, ways), np.arange(-low, low + 1)
    parts = [np.array([[0], [decks], [1]], dtype=np.float64)]
    # After the first round, one is as likely to start at any depth as at the next.
    depths = np.arange(_FEWEST_CARDS - 1, size - cut)
    for run in np.array_split(depths, min(len(depths), 64)) if len(depths) else ():
        dealt = max(int(run[len(run) // 2]), _FEWEST_CARDS)
        neutrals = dealt - lows - highs
        orders = both * np.where(neutrals < 0, 0, neutral_ways[neutrals])
        chances = np.bincount((lows - highs + low).ravel(), orders.ravel()) / float(
            comb(size, dealt)
        )
        rounds = chances * (1 - _HIGH_ENDS * running / dealt) * len(run) / CARDS_A_ROUND
        left = np.full(len(running), (size - dealt) / len(DECK))
        part = np.stack([running * len(DECK) / (size - dealt), left, rounds])
        parts.append(part[:, rounds > 1e-12])
    counts, decks_left, rounds = np.concatenate(parts, axis=1)
    return Starts(counts, decks_left, rounds / rounds.sum())
