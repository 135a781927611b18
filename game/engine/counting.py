"""Keeping track of the cards that have been shown."""

from collections.abc import Iterable
from fractions import Fraction

from game.engine.cards import DECK, Card, value
from game.engine.moves import Decision


def true_count(running: int, unseen: int) -> Fraction:
    """The running count for each deck's worth of cards not yet seen."""
    return Fraction(running * len(DECK), max(unseen, 1))


def others_seen(seen: Iterable[Card], decision: Decision) -> tuple[Card, ...]:
    """The cards seen, less those that a decision's values already leave out of the shoe."""
    others = list(seen)
    for card in (*decision.cards, decision.up):
        others.remove(card)
    if decision.from_split:
        # The other half of the pair is of the same value, though perhaps not the same rank.
        half = value(decision.cards[0])
        others.remove(next(card for card in others if value(card) == half))
    return tuple(others)
