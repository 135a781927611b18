"""The values of one decision, from a shoe with any cards out of it."""

from collections.abc import Sequence

import numpy as np

from game.engine.cards import Card
from game.engine.hand import Outcome
from game.engine.moves import PLAYS, Decision, Move
from game.engine.rules import Rules
from game.engine.settlement import pays
from game.solver.insurance import insurance_values
from game.solver.shoe import SIZE, TEN, Shoe, kind, left_in_shoe, tally
from game.solver.split import splits
from game.solver.supply import cards_out, check_hole, check_round_can_finish
from game.solver.tree import Tree, best_play


def move_values(rules: Rules, decision: Decision, seen: Sequence[Card] = ()) -> dict[Move, float]:
    """The value of each move on offer, with the `seen` cards out of the shoe as well.

    `seen` leaves out the hand, the up card and the other half of a split pair. Raises `CardError`
    for cards that the shoe cannot hold, a dealer who must have blackjack, or too few cards left.
    """
    shown = cards_out(decision)
    left = left_in_shoe(rules, (*shown, *seen))
    check_hole(decision.up, left)
    if decision.is_insurance:
        return insurance_values(rules, decision.moves, float(left[TEN] / left[SIZE]))
    check_round_can_finish(rules, decision, left)

    shoe, ups = Shoe(left + tally(shown)), (kind(decision.up),)
    trees = [Tree(rules, decision.cards, decision.from_split)]
    if Move.SPLIT in decision.moves:
        trees.append(Tree(rules, decision.cards[:1], from_split=True))
    play, *halves = best_play(rules, shoe, trees, ups)

    def worth(move: Move) -> float:
        if move is Move.SURRENDER:
            return float(pays(rules, Outcome.SURRENDER))
        if move is Move.SPLIT:
            return splits(rules, shoe, halves, ups)[0].value(decision.hands).item()
        return play.results(move, np.array([0])).item()

    return {move: worth(move) for move in PLAYS if move in decision.moves}
