"""What a round is worth before it is dealt: each deal's best value, weighted by its chance."""

from collections.abc import Iterator

import numpy as np

from game.engine.hand import Hand, Outcome
from game.engine.moves import Move, insurance_moves
from game.engine.rules import Rules
from game.engine.settlement import pays
from game.solver.deals import Deal, by_suits, deals
from game.solver.insurance import BLACKJACK, blackjack_value, insurance_values
from game.solver.ranking import best_move
from game.solver.shoe import ACE, EVERY_UP, KINDS, Floats, Shoe, tally
from game.solver.table import Table


def expectation(rules: Rules, shoe: Shoe, table: Table) -> float:
    even_money = float(pays(rules, Outcome.EVEN_MONEY))
    naturals = sum(
        chance * (even_money if taken else blackjack_value(rules, matched))
        for chance, matched, taken in blackjacks(rules, shoe)
    )
    dealt, matched = shoe.deals(tally(BLACKJACK.cards)[None], EVERY_UP)
    naturals += _insured(rules, BLACKJACK, 2 * dealt[0], 2 * matched[0])
    return naturals + sum(
        _played(rules, deal) + _insured(rules, Hand(deal.cards), deal.chance, deal.blackjack)
        for ranks in deals(rules, shoe, table, 2)
        for deal in by_suits(rules, shoe, ranks) or [ranks]
    )


def blackjacks(rules: Rules, shoe: Shoe) -> Iterator[tuple[float, float, bool]]:
    """By up card: the chance of a blackjack, of a match for it, and whether to take even money."""
    dealt, matched = shoe.deals(tally(BLACKJACK.cards)[None], EVERY_UP)
    for up, chance, both in zip(KINDS, dealt[0].tolist(), matched[0].tolist(), strict=True):
        if chance:
            offered = insurance_moves(rules, BLACKJACK, up)
            best = offered and best_move(insurance_values(rules, offered, both / chance))
            # The ace may come first or second.
            yield 2 * chance, both / chance, best is Move.EVEN_MONEY


def _played(rules: Rules, deal: Deal) -> float:
    """The deal's part in the expectation, insurance aside."""
    unsplit = np.max([row for move, row in deal.values.items() if move is not Move.SPLIT], axis=0)
    best = np.maximum(unsplit, deal.values.get(Move.SPLIT, unsplit))
    worth = deal.paired * best + (1 - deal.paired) * unsplit
    peeked = deal.blackjack * rules.peek
    goes_on = deal.chance > peeked
    lost = float(pays(rules, Outcome.LOSE))
    return float((deal.chance - peeked)[goes_on] @ worth[goes_on] + lost * peeked.sum())


def _insured(rules: Rules, hand: Hand, dealt: Floats, blackjack: Floats) -> float:
    """What insurance adds, which is nothing until over a third of the cards are tens."""
    offered, chance = insurance_moves(rules, hand, KINDS[ACE]), float(dealt[ACE])
    if not (Move.INSURE in offered and chance):
        return 0.0
    ten = float(blackjack[ACE]) / chance
    return chance * max(insurance_values(rules, offered, ten).values())
