"""Decisions to ask for advice on, and the advice as it is drawn."""

from dataclasses import replace
from functools import cache
from random import Random

from bs4 import BeautifulSoup
from django.template.loader import render_to_string

from game.engine.cards import DECK
from game.engine.hand import Hand
from game.engine.moves import Decision, Move, allowed, decision_for, ends_by_itself
from game.engine.rules import HOME, STANDARD, TOUGH
from game.solver import solve

solved = cache(solve)

VARIED = [
    STANDARD,
    HOME,
    TOUGH,
    replace(STANDARD, peek=False, decks=2, resplit_aces=True, blackjack="1:1"),
    replace(STANDARD, charlie=7, hit_split_aces=True, double_after_split=False),
    replace(HOME, hands=1, double="none", charlie=None),
]


def decision(rules, hand, up, without=()):
    whole = decision_for(rules, tuple(hand), up)
    return replace(whole, moves=tuple(move for move in whole.moves if move not in without))


def random_decisions(rules, count):
    """Each with cards seen. Some hands come from a split, and some players are short of points."""
    random = Random(7)
    while count:
        shoe = random.sample(DECK * rules.decks, 26)
        size = random.choice((2, 2, 2, 3, 4))
        hands = random.randint(1, rules.hands) if random.random() < 0.3 else 1
        up, cards = shoe[0], tuple(shoe[1 : 1 + size])
        if random.random() < 0.25:
            cards = (cards[0], cards[0])
        hand = Hand(cards, from_split=hands > 1)
        if ends_by_itself(rules, hand) or (hand.is_split_ace and len(cards) > 2):
            continue
        if sum(card[0] == cards[0][0] for card in (up, *cards)) > 3:
            continue
        short = (Move.DOUBLE, Move.SPLIT) if random.random() < 0.2 else ()
        moves = tuple(move for move in allowed(rules, hand, hands, up) if move not in short)
        seen = [card for card in shoe[6:] if card[0] != cards[0][0]]
        count -= 1
        yield Decision(cards, up, moves, hands > 1, hands), seen


def drawn(name, **context):
    return BeautifulSoup(render_to_string(f"advice/_{name}.html", context), "html.parser")
