"""What a player meets who plays a relative by a blackjack chart.

Hands that play alike are taken as one, so the chances are close and not exact.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace

from game.advice.prospects import by_the_chart
from game.engine.cards import Card
from game.engine.hand import Hand, is_blackjack, total
from game.engine.moves import Decision, Move, allowed, decision_for, ends_by_itself, is_free
from game.engine.rules import Rules
from game.solver import Solution
from game.solver.prizes import suitings
from game.solver.running_out import cards_out
from game.solver.shoe import KINDS, left_in_shoe

# What so rare a hand leads to is too little to show in any figure.
_NEGLIGIBLE = 1e-6


def by_habit(learnt: Solution, decision: Decision) -> Move:
    """A blackjack player doubles two cards only, never rescues, and knows of no free stake."""
    if decision.doubled:
        return Move.STAND
    unknown = Move.DOUBLE if len(decision.cards) > 2 else None
    known = tuple(move for move in decision.moves if move is not unknown)
    return by_the_chart(learnt, replace(decision, moves=known, free=False))


def decisions_met(
    rules: Rules, learnt: Solution, up: Card
) -> Iterator[tuple[Decision, Move, float]]:
    """Each decision against this up card, the habit's move, and how often in a round it comes."""
    hands = _merged(_deals(rules, up))
    while hands:
        later = list[tuple[Decision, float]]()
        for decision, chance in hands:
            move, draws = by_habit(learnt, decision), _draws(rules, cards_out(decision))
            ended_by_peek = sum(share for card, share in draws if is_blackjack((up, card)))
            yield decision, move, chance * (1 - ended_by_peek)
            if chance > _NEGLIGIBLE:
                later += [(each, chance * share) for each, share in _after(rules, decision, move)]
        hands = _merged(later)


def _deals(rules: Rules, up: Card) -> Iterator[tuple[Decision, float]]:
    shown = dict(_draws(rules, ()))[up]
    for first, one in _draws(rules, (up,)):
        for second, other in _draws(rules, (up, first)):
            cards = tuple(sorted((first, second)))
            for suited, share in (suitings(rules, cards) or {cards: 1}).items():
                if not is_blackjack(cards):
                    yield decision_for(rules, suited, up), shown * one * other * share


def _after(rules: Rules, decision: Decision, move: Move) -> Iterator[tuple[Decision, float]]:
    """The decisions that the move's next card may bring, for both hands of a split."""
    drawing = [decision] if move in (Move.HIT, Move.DOUBLE) else []
    if move is Move.SPLIT:
        half = replace(
            decision, cards=decision.cards[:1], from_split=True, hands=decision.hands + 1
        )
        drawing = [half, replace(half, free=is_free(rules, decision.hand, move))]
    for held in drawing:
        for card, share in _draws(rules, cards_out(held)):
            cards = (*held.cards, card)
            hand = Hand(cards, from_split=held.from_split, doubled=move is Move.DOUBLE)
            if not ends_by_itself(rules, hand):
                moves = allowed(rules, hand, held.hands, held.up)
                if len(moves) > 1:
                    yield replace(held, cards=cards, moves=moves), share


def _draws(rules: Rules, out: Iterable[Card]) -> list[tuple[Card, float]]:
    *left, size = left_in_shoe(rules, tuple(out)).tolist()
    return [(card, count / size) for card, count in zip(KINDS, left, strict=True) if count]


def _merged(hands: Iterable[tuple[Decision, float]]) -> list[tuple[Decision, float]]:
    """The likeliest stands for all those that play alike."""
    likeliest: dict[Hashable, Decision] = {}
    chances = defaultdict[Decision, float](float)
    for decision, chance in sorted(hands, key=lambda hand: -hand[1]):
        cards = decision.cards
        held = cards if len(cards) == 2 else (total(cards), len(cards))
        hands_so_far = decision.hands if Move.SPLIT in decision.moves else 0
        alike = held, decision.moves, decision.free, hands_so_far
        chances[likeliest.setdefault(alike, decision)] += chance
    return list(chances.items())
