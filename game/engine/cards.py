"""A card is its rank and its suit in two letters: AS, TD."""

from collections import Counter
from collections.abc import Iterable

from game.engine.errors import CardError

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


def check_in_shoe(cards: Iterable[Card], decks: int) -> None:
    """Refuse more of any card than so many decks hold."""
    cards = tuple(cards)
    holds = "1 deck holds" if decks == 1 else f"{decks} decks hold"
    for rank, count in Counter(card[0] for card in cards).items():
        if count > 4 * decks:
            plural = RANK_NAMES[rank] + ("es" if rank == "6" else "s")
            raise CardError(f"There are {count} {plural} here, and {holds} only {4 * decks}.")
    for card, count in Counter(cards).items():
        if count > decks:
            raise CardError(
                f"The {name(card)} ({card}) is here {count} times, and {holds} only {decks}."
            )
