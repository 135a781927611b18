"""Refusing a shoe that cannot see the round out."""

from game.engine.cards import Card
from game.engine.errors import CardError
from game.engine.moves import Decision
from game.solver.shoe import SIZE, Ints, blackjack_hole, kind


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
