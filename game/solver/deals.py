"""The hands that a fresh shoe deals, with their chances and the values of their moves."""

from dataclasses import dataclass
from math import factorial, prod

import numpy as np

from game.engine.cards import DECK, Card, value
from game.engine.hand import Hand, Outcome
from game.engine.moves import Move, allowed
from game.engine.rules import Rules
from game.engine.settlement import pays
from game.solver.hands import all_hands, endings
from game.solver.shoe import EVERY_UP, SIZE, Floats, Shoe
from game.solver.table import Table, prefix


@dataclass(frozen=True, slots=True)
class Deal:
    """Cards that leave a move to make. The arrays run by up card."""

    cards: tuple[Card, ...]
    row: int
    # The chance of these cards in any order, and the part of it where the dealer has blackjack.
    chance: Floats
    blackjack: Floats
    # How often these values make a pair: all but unlike tens do, where pairs go by rank.
    paired: float
    values: dict[Move, Floats]


def deals(rules: Rules, table: Table, size: int) -> list[Deal]:
    """Every unsplit hand of so many cards that has a move to make."""
    hands, shoe = all_hands(), Shoe.fresh(rules)
    held = (hands.tallies <= shoe.cards).all(axis=1)
    rows = np.flatnonzero((hands.tallies[:, SIZE] == size) & held & ~endings(rules)[0])
    dealt, blackjack = shoe.deals(hands.tallies[rows], EVERY_UP)
    surrender = np.full(SIZE, float(pays(rules, Outcome.SURRENDER)))
    found = []
    for place, row in enumerate(rows.tolist()):
        cards, code = hands.cards[row], hands.codes[row]
        orders = factorial(size) // prod(map(factorial, hands.tallies[row, :SIZE].tolist()))
        values = {
            move: surrender if move is Move.SURRENDER else table.rows(code + prefix(move))
            for move in allowed(rules, Hand(cards))
        }
        chances = orders * dealt[place], orders * blackjack[place]
        found.append(Deal(cards, row, *chances, _paired(rules, cards), values))
    return found


def _paired(rules: Rules, cards: tuple[Card, ...]) -> float:
    if len(cards) > 2 or cards[0] != cards[1]:
        return 0.0
    alike = [card for card in DECK if value(card) == value(cards[0])]
    pairing = sum(rules.is_pair(alike[0], card) for card in alike)
    return (pairing * rules.decks - 1) / (len(alike) * rules.decks - 1)
