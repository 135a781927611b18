"""The values of one decision, from a shoe with any cards out of it."""

from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np

from game.engine.cards import Card
from game.engine.hand import Outcome
from game.engine.moves import PLAYS, Decision, Move
from game.engine.rules import STANDARD, Rules
from game.engine.settlement import pays
from game.solver.insurance import insurance_values
from game.solver.prizes import suiting, suits_gain
from game.solver.running_out import (
    cards_out,
    check_hole,
    hand_can_run_out,
    split_can_run_out,
    too_few,
)
from game.solver.shoe import ONE_CARD, SIZE, TEN, Shoe, kind, left_in_shoe, tally
from game.solver.split import hands_of, most_hands, splits
from game.solver.tree import Play, Tree, best_play

_GIVING_UP = {move: float(pays(STANDARD, Outcome(move))) for move in (Move.SURRENDER, Move.RESCUE)}
# The search for indices values each hand against several up cards in a row.
_tree = lru_cache(maxsize=8)(Tree)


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

    undealt = left + tally(shown)
    shoe, up = Shoe(undealt), kind(decision.up)
    trees = _trees(rules, decision)
    if any(hand_can_run_out(rules, t, up, undealt - t.out[0] - ONE_CARD[up]) for t in trees):
        raise too_few(left)
    plays = best_play(rules, shoe, trees, (up,))
    for half in (each for first in plays[1:] for each in hands_of(first)):
        most = most_hands(rules, decision.cards[0]) - decision.hands + 1
        if split_can_run_out(rules, half, most, up, left):
            raise too_few(left)
    return _values(rules, decision, shoe, plays)


def values_in(rules: Rules, decision: Decision, shoe: Shoe) -> dict[Move, float]:
    """The same for a shoe that has yet to deal the decision's cards, and will not run out."""
    plays = best_play(rules, shoe, _trees(rules, decision), (kind(decision.up),))
    return _values(rules, decision, shoe, plays)


def _trees(rules: Rules, decision: Decision) -> list[Tree]:
    trees = [_tree(rules, decision.cards, decision.from_split)]
    if Move.SPLIT in decision.moves:
        trees.append(_tree(rules, decision.cards[:1], True))
    return trees


def _values(rules: Rules, decision: Decision, shoe: Shoe, plays: list[Play]) -> dict[Move, float]:
    play, *halves = plays
    play = play.free_hand if decision.free and play.free_hand else play

    def solved(move: Move) -> float:
        if move is not Move.SPLIT:
            return play.results(move, np.array([0])).item()
        (split,) = splits(rules, shoe, halves, (kind(decision.up),))
        return split.value(decision.hands, decision.free).item()

    return valued(rules, decision, lambda: shoe, solved)


def valued(
    rules: Rules, decision: Decision, shoe: Callable[[], Shoe], solved: Callable[[Move], float]
) -> dict[Move, float]:
    """The value of each move on offer, given those `solved` for one bet on cards of any suits."""
    stakes = 2 if decision.doubled else 1
    values = {
        move: stakes * (_GIVING_UP.get(move) or solved(move))
        for move in PLAYS
        if move in decision.moves
    }
    if rules.variant.bonuses and Move.HIT in values and suiting(rules, decision.cards):
        other_half, ups = decision.cards[: decision.from_split], (kind(decision.up),)
        values[Move.HIT] += suits_gain(rules, shoe(), decision.cards, ups, other_half).item()
    return values
