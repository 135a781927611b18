"""Shoes that stand for all those with one Hi-Lo true count. Their counts of cards are fractions."""

from collections.abc import Sequence
from math import log

import numpy as np

from game.engine.cards import DECK, Card, hi_lo
from game.engine.rules import Rules
from game.solver.shoe import KINDS, ONE_CARD, SIZE, TEN, Floats, Ints, Shoe, left_in_shoe, tally

TAGS = np.array([hi_lo([rank]) for rank in KINDS])

# The odds of a low card against a neutral one stay within e to this power, either way.
_STEEPEST = 8.0
_MOST_STEPS = 40


def typical_size(rules: Rules) -> float:
    """The cards left halfway from one shuffle to the next."""
    return (rules.shoe_size + rules.shuffle_at) / 2


def typical_shoe(rules: Rules, count: float, table: Sequence[Card]) -> Shoe:
    """The shoe that deals the cards on the `table`, and is then the typical one at this count."""
    left, size = left_in_shoe(rules, table), typical_size(rules)
    unseen = _thinned(left, size, -TAGS, count * size / len(DECK))
    return Shoe(np.append(unseen, size) + tally(table))


def count_for_tens(rules: Rules, share: float, table: Sequence[Card]) -> float:
    """The true count at which so much of the typical shoe is tens, or the nearest there is."""
    left, size = left_in_shoe(rules, table), typical_size(rules)
    unseen = _thinned(left, size, ONE_CARD[TEN, :SIZE], share * size)
    return float(-TAGS @ unseen * len(DECK) / size)


def tilted_shoe(rules: Rules, count: float) -> Shoe:
    """A full shoe in which enough low cards have turned into high ones to make this count."""
    cards = left_in_shoe(rules, ()).astype(np.float64)
    cards[:SIZE] *= 1 - TAGS * count * rules.decks / (cards[:SIZE] @ TAGS**2)
    return Shoe(cards)


def _thinned(left: Ints, size: float, measure: Ints, wanted: float) -> Floats:
    """Each card kept with a chance 1 / (1 + exp(a + b × tag)), by Newton's method for a and b.

    What is kept has that size, and comes as near as it can to `wanted` by the `measure`.
    """
    terms, sums = np.stack([np.ones(SIZE), TAGS]), np.stack([np.ones(SIZE), measure]) * left[:SIZE]
    a, b = log(left[SIZE] / size - 1), 0.0
    for _ in range(_MOST_STEPS):
        kept = 1 / (1 + np.exp(a + b * TAGS))
        too_many, too_much = (sums @ kept - (size, wanted)).tolist()
        (p, q), (r, s) = ((sums * (kept * (1 - kept))) @ terms.T).tolist()
        turn = (p * too_much - r * too_many) / (p * s - q * r)
        turn = min(max(turn, -1, -_STEEPEST - b), 1, _STEEPEST - b)
        shift = min(max((too_many - q * turn) / p, -1), 1)
        if abs(turn) + abs(shift) < 1e-7:
            break
        a, b = a + shift, b + turn
    thinned: Floats = left[:SIZE] * kept
    return thinned
