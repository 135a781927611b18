"""The hands that a shoe deals, with their chances and the values of their moves."""

from dataclasses import dataclass, replace
from math import factorial

import numpy as np

from game.engine.cards import Card, value
from game.engine.hand import Hand, Outcome
from game.engine.moves import Move, allowed
from game.engine.rules import Rules
from game.engine.settlement import pays
from game.solver.hands import all_hands, endings
from game.solver.prizes import suitings, suits_gain
from game.solver.shoe import EVERY_UP, KINDS, SIZE, Floats, Shoe
from game.solver.table import Table, prefix

# Worse than any move that is allowed, and still a number that sums and curves can carry.
_NEVER = -10.0
_SOLVED = (Move.STAND, Move.HIT, Move.DOUBLE, Move.SPLIT)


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

    def moves(self, rules: Rules, up: Card) -> tuple[Move, ...]:
        barred = None if rules.surrenders_against(up) else Move.SURRENDER
        return tuple(move for move in self.values if move is not barred)


def deals(rules: Rules, shoe: Shoe, table: Table, size: int, free: bool = False) -> list[Deal]:
    """Every unsplit hand of so many cards that has a move to make."""
    hands = all_hands()
    held = shoe.holds(hands.tallies)
    rows = np.flatnonzero((hands.tallies[:, SIZE] == size) & held & ~endings(rules))
    factorials = np.array([factorial(count) for count in range(size + 1)])
    orders = factorial(size) / factorials[hands.tallies[rows, :SIZE]].prod(axis=1, keepdims=True)
    dealt, blackjack = (orders * part for part in shoe.deals(hands.tallies[rows], EVERY_UP))
    values = {move: table.rows(hands.codes[rows] + prefix(move, free=free)) for move in _SOLVED}
    half = float(pays(rules, Outcome.SURRENDER))
    giving_up = [half if rules.surrenders_against(up) else _NEVER for up in KINDS]
    values[Move.SURRENDER] = np.tile(giving_up, (len(rows), 1))

    found = []
    moves: tuple[Move, ...] = ()
    for place, row in enumerate(rows.tolist()):
        cards = hands.cards[row]
        # Past two cards, every hand has the same moves.
        if size == 2 or not moves:
            moves = allowed(rules, Hand(cards))
        worth = {move: values[move][place] for move in moves}
        found.append(Deal(cards, row, dealt[place], blackjack[place], _paired(rules, cards), worth))
    return found


def by_suits(rules: Rules, shoe: Shoe, deal: Deal) -> list[Deal]:
    """The deal in each way that its suits can matter. Empty if they cannot."""
    return [
        replace(
            deal,
            cards=cards,
            chance=share * deal.chance,
            blackjack=share * deal.blackjack,
            values=deal.values
            | {Move.HIT: deal.values[Move.HIT] + suits_gain(rules, shoe, cards, EVERY_UP)},
        )
        for cards, share in suitings(rules, deal.cards).items()
    ]


def _paired(rules: Rules, cards: tuple[Card, ...]) -> float:
    """As in a fresh shoe, whatever is out: seen cards count by value alone."""
    if len(cards) > 2 or cards[0] != cards[1]:
        return 0.0
    alike = [card for card in rules.deck if value(card) == value(cards[0])]
    pairing = sum(rules.is_pair(alike[0], card) for card in alike)
    return (pairing * rules.decks - 1) / (len(alike) * rules.decks - 1)
