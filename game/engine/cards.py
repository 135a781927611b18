"""A card is its rank and its suit in two letters: AS, TD."""

from collections.abc import Iterable

Card = str

RANKS = "A23456789TJQK"
SUITS = "SHDC"
DECK: tuple[Card, ...] = tuple(rank + suit for rank in RANKS for suit in SUITS)

RANK_WORDS = "ace two three four five six seven eight nine ten jack queen king"
RANK_NAMES = dict(zip(RANKS, RANK_WORDS.split(), strict=True))
SUIT_NAMES = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}

_VALUES = {rank: min(place, 10) for place, rank in enumerate(RANKS, start=1)}


def value(card: Card) -> int:
    """What a card or a bare rank counts, an ace as 1."""
    return _VALUES[card[0]]


def is_ace(card: Card) -> bool:
    return card[0] == "A"


def name(card: Card) -> str:
    return f"{RANK_NAMES[card[0]]} of {SUIT_NAMES[card[1]]}"


def hi_lo(cards: Iterable[Card]) -> int:
    """The Hi-Lo running count of these cards."""
    return sum((2 <= value(card) <= 6) - (value(card) in (1, 10)) for card in cards)
