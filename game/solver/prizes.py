"""Hands that win without waiting for the dealer, and what the suits of two cards add to a hit.

The solver counts cards by value, so a hand is paid the average over its suits. Only the suits of
the hand's own two cards are ever known, and `suits_gain` puts that right.
"""

from collections import Counter
from dataclasses import replace
from functools import cache, lru_cache
from itertools import product
from math import perm, prod

import numpy as np

from game.engine.cards import SUITS, Card
from game.engine.hand import Hand, total
from game.engine.rules import RELATIVES, STANDARD, Rules
from game.engine.settlement import at_once, result
from game.solver.hands import LIMIT, all_hands
from game.solver.shoe import KINDS, Floats, Shoe, tally

Cards = tuple[Card, ...]

# No bonus for suits takes more cards.
_SUITED_CARDS = 3


def prizes(rules: Rules, *, doubled: bool = False) -> Floats:
    """For each hand: what a bet on it has won at once, or 0 if it must wait for the dealer."""
    return _prizes(_plain(rules), doubled)


def suitings(rules: Rules, cards: Cards) -> dict[Cards, float]:
    """Two cards in each way that their suits can matter, with its chance. Empty if they cannot."""
    if not bonus_rank(rules, cards):
        return {}
    return _suitings(_plain(rules), tuple(sorted(card[0] for card in cards)))


def suiting(rules: Rules, cards: Cards) -> Cards | None:
    """The one of `suitings` that stands for these cards."""
    alike = suitings(rules, cards)
    return next((each for each in alike if _prize(rules, each) == _prize(rules, cards)), None)


def suits_prize(rules: Rules, cards: Cards) -> float:
    """How much more their bonus pays these two cards than it does their ranks in any suits."""
    ranks = (*(card[0] for card in cards), bonus_rank(rules, cards))
    return _prize(rules, cards) - _average(_plain(rules), (), ranks)


def suits_gain(
    rules: Rules, shoe: Shoe, cards: Cards, ups: tuple[int, ...], other_half: Cards = ()
) -> Floats:
    """By up card: what that adds to the value of a hit."""
    held = (*cards, *other_half)
    out = np.array([tally(held), tally((*held, bonus_rank(rules, cards)))])
    before, after = shoe.in_play(rules, out, ups)
    gained: Floats = suits_prize(rules, cards) * after / before
    return gained


def bonus_rank(rules: Rules, cards: Cards) -> Card:
    """The rank that would make a bonus of two cards. Blank if none would."""
    if not rules.variant.bonuses or len(cards) != _SUITED_CARDS - 1:
        return ""
    hands = (Hand((*cards, rank)) for rank in KINDS if total((*cards, rank)).points == LIMIT)
    return next((hand.cards[-1] for hand in hands if rules.variant.bonus(hand)), "")


@lru_cache(maxsize=64)
def _plain(rules: Rules) -> Rules:
    """One set for all those that pay alike, to cache by."""
    usual = RELATIVES.get(rules.variant.key, STANDARD)
    decks = rules.decks if rules.variant.bonuses else usual.decks
    return replace(usual, charlie=rules.charlie, decks=decks)


def _prize(rules: Rules, cards: Cards) -> float:
    """What two cards win on average when that rank comes."""
    return _average(_plain(rules), cards, (bonus_rank(rules, cards),))


@cache
def _prizes(rules: Rules, doubled: bool) -> Floats:
    def prize(cards: Cards) -> float:
        won = _won(rules, cards, doubled)
        by_suits = won and len(cards) == _SUITED_CARDS and not doubled
        return _average(rules, (), cards) if by_suits else won

    return np.array([prize(cards) for cards in all_hands().cards])


@cache
def _suitings(rules: Rules, ranks: Cards) -> dict[Cards, float]:
    examples: dict[float, Cards] = {}
    chances: dict[Cards, float] = {}
    for cards, chance in _dressed(rules, (), ranks).items():
        example = examples.setdefault(_prize(rules, cards), cards)
        chances[example] = chances.get(example, 0) + chance
    return {examples[prize]: chances[examples[prize]] for prize in sorted(examples)}


@cache
def _average(rules: Rules, held: Cards, ranks: Cards) -> float:
    """Over the suits of the `ranks` that join the cards `held`."""
    drawn = _dressed(rules, held, ranks).items()
    return round(sum(chance * _won(rules, held + cards) for cards, chance in drawn), 14)


def _dressed(rules: Rules, held: Cards, ranks: Cards) -> dict[Cards, float]:
    """These ranks in all their suits, each with its chance once the cards `held` are out."""
    ways = {}
    for suits in product(SUITS, repeat=len(ranks)):
        cards = tuple(map(str.__add__, ranks, suits))
        counts = Counter(cards).items()
        ways[cards] = prod(perm(max(rules.decks - held.count(c), 0), n) for c, n in counts)
    return {cards: count / sum(ways.values()) for cards, count in ways.items()}


def _won(rules: Rules, cards: Cards, doubled: bool = False) -> float:
    hand = Hand(cards, bet=1, from_split=True, doubled=doubled)
    return float(result(rules, replace(hand, outcome=at_once(rules, hand))))
