"""The shoe as the solver sees it: how many cards of each value, and the chance of drawing some."""

from collections.abc import Iterable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from game.engine.cards import RANK_NAMES, Card, value
from game.engine.errors import CardError
from game.engine.rules import Rules

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]

# One rank for each value. A card's kind is its place here, and serves as an index throughout.
KINDS = "A23456789T"
ACE, TEN = 0, 9
EVERY_UP = tuple(range(len(KINDS)))
PIPS = np.array([value(rank) for rank in KINDS])

# A tally counts cards by kind, and then all together in this last place.
SIZE = len(KINDS)
ONE_CARD = np.column_stack([np.eye(SIZE, dtype=np.int64), np.ones(SIZE, dtype=np.int64)])

# More cards than a hand, the other halves of its splits and the dealer can hold between them.
MOST_CARDS = 48


def kind(card: Card) -> int:
    return value(card) - 1


def tally(cards: Iterable[Card]) -> Ints:
    kinds = [kind(card) for card in cards]
    return np.array([*map(kinds.count, range(SIZE)), len(kinds)], dtype=np.int64)


_deck_tally = cache(tally)


def left_in_shoe(rules: Rules, out: Iterable[Card]) -> Ints:
    """The tally of a shoe less these cards."""
    held = rules.decks * _deck_tally(rules.deck)
    left = held - tally(out)
    for short in np.flatnonzero(left[:SIZE] < 0):
        word = "ten-value card" if short == TEN else RANK_NAMES[KINDS[short]]
        holds = "1 deck holds" if rules.decks == 1 else f"{rules.decks} decks hold"
        raise CardError(
            f"There are {held[short] - left[short]} {word}{'es' if word == 'six' else 's'} here, "
            f"and {holds} only {held[short]}."
        )
    return left


def blackjack_hole(up: int) -> int | None:
    """The kind of hole card that makes a blackjack of this up card."""
    return {ACE: TEN, TEN: ACE}.get(up)


class Shoe:
    """Cards to be dealt without replacement.

    The chance that given cards come out in one given order is a product with a factor for each
    place of their tally: a falling factorial for each kind, and one over another for the size.
    The counts may be fractions: 2.4 aces deal a third with a weight of 0.4, and no fourth.
    """

    def __init__(self, cards: Ints | Floats) -> None:
        self.cards = cards
        self.factors = np.ones((len(cards), MOST_CARDS + 1))
        left = np.maximum(cards[:, None] - np.arange(MOST_CARDS), 0).astype(np.float64)
        np.reciprocal(left[SIZE], out=left[SIZE], where=left[SIZE] > 0)
        np.cumprod(left, axis=1, out=self.factors[:, 1:])

    @classmethod
    def fresh(cls, rules: Rules) -> "Shoe":
        return cls(left_in_shoe(rules, ()))

    def holds(self, out: Ints) -> Flags:
        """By tally: whether those cards can be dealt."""
        return np.asarray((out < self.cards + 1).all(axis=1))

    def deals(self, out: Ints, ups: tuple[int, ...]) -> tuple[Floats, Floats]:
        """By tally and up card: the chance of both, and of both with a dealer's blackjack."""
        chance = np.ones(len(out))
        for factors, counts in zip(self.factors, out.T, strict=True):
            chance *= factors[counts]
        left = np.maximum(self.cards - out, 0)
        dealt = left.take(ups, axis=1) * (chance / np.maximum(left[:, SIZE], 1))[:, None]
        blackjack = np.zeros_like(dealt)
        for column, up in enumerate(ups):
            if (hole := blackjack_hole(up)) is not None:
                share = left[:, hole] / np.maximum(left[:, SIZE] - 1, 1)
                blackjack[:, column] = dealt[:, column] * share
        return dealt, blackjack

    def in_play(self, rules: Rules, out: Ints, ups: tuple[int, ...]) -> Floats:
        """By tally and up card: the chance of both, in a round that the peek has not ended."""
        dealt, blackjack = self.deals(out, ups)
        return dealt - blackjack if rules.peek else dealt
