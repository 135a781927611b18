"""Worked answers, and seeded rule sets, hands and shoes."""

import json
from collections import Counter
from functools import lru_cache
from pathlib import Path

from game.engine.cards import value
from game.engine.hand import Hand
from game.engine.moves import Decision, allowed, ends_by_itself
from game.engine.rules import CHOICES, Rules
from game.solver import solve

RANKS = "A23456789T"
DECK = RANKS * 4 + "T" * 12

solved = lru_cache(maxsize=16)(solve)


def answers(name):
    path = Path(__file__).parents[1] / "data" / f"{name}.jsonl"
    return [json.loads(line) for line in path.read_text().splitlines()]


def any_rules(rng, **fixed):
    return Rules(**{key: rng.choice(list(held.values())) for key, held in CHOICES.items()} | fixed)


def decision(rules, cards, up, hands=1):
    """With more than one hand on the table, the cards came from a split."""
    hand = Hand(tuple(cards), from_split=hands > 1)
    return Decision(hand.cards, up, allowed(rules, hand, hands, up), hand.from_split, hands)


def shown(asked):
    return "".join((*asked.cards, asked.up, asked.cards[0] * asked.from_split))


def any_decision(rng, rules, pair=False):
    """A hand with a move to make: of two cards or more, from a split or not."""
    while True:
        size = rng.choice((2, 2, 3, 4, 5, 6, 8))
        cards = rng.choice(RANKS) * 2 if pair else rng.choices(RANKS, k=size)
        hands = rng.choice((1, rng.randint(1, rules.hands)))
        asked = decision(rules, cards, rng.choice(RANKS + "AT"), hands)
        held = Counter(shown(asked)) <= Counter(DECK * rules.decks)
        if held and len(asked.moves) > 1 and not ends_by_itself(rules, Hand(asked.cards)):
            return asked


def unseen(rules, out):
    deck = "".join(RANKS[value(card) - 1] for card in rules.deck)
    return "".join((Counter(deck * rules.decks) - Counter(out)).elements())


def leaving(rules, asked, left):
    """The cards to have seen so that only these are left."""
    return unseen(rules, shown(asked) + left)


def any_left(rng, rules, asked, count):
    """A lopsided remnant of the shoe, often rich in the hand's first card."""
    weights = {rank: rng.random() ** 2 + 0.01 for rank in RANKS}
    weights[asked.cards[0]] *= 3
    cards = sorted(unseen(rules, shown(asked)), key=lambda card: rng.expovariate(weights[card]))
    return "".join(sorted(cards[:count]))
