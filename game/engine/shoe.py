"""The shoe, and the shuffle that anyone can check."""

import re
import secrets
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from hashlib import sha256

from game.engine.cards import DECK, RANK_NAMES, Card, name
from game.engine.errors import CardError, ShoeError
from game.engine.rules import Rules

LONGEST_PHRASE = 200


def new_secret() -> str:
    return secrets.token_hex(32)


def fingerprint(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()


def check_secret(secret: str) -> None:
    if not re.fullmatch(r"[0-9a-f]{64}", secret):
        raise ShoeError("A secret is exactly 64 hex digits (0 to 9 and a to f).")


def check_phrase(phrase: str) -> None:
    if len(phrase) > LONGEST_PHRASE:
        raise ShoeError(
            f"A phrase has at most {LONGEST_PHRASE} characters, and that one has {len(phrase)}."
        )
    if re.search("[\0\ud800-\udfff]", phrase):
        raise ShoeError("That phrase holds a character that is not text.")


def check_in_shoe(cards: Iterable[Card], rules: Rules) -> None:
    """Refuse more of any card than the shoe holds."""
    cards, decks = tuple(cards), rules.decks
    holds = "1 deck holds" if decks == 1 else f"{decks} decks hold"
    for card in cards:
        if card not in rules.deck:
            raise CardError(f"{rules.name} has no {name(card)} ({card}) in its deck.")
    for rank, count in Counter(card[0] for card in cards).items():
        if count > 4 * decks:
            plural = RANK_NAMES[rank] + ("es" if rank == "6" else "s")
            raise CardError(f"There are {count} {plural} here, and {holds} only {4 * decks}.")
    for card, count in Counter(cards).items():
        if count > decks:
            raise CardError(
                f"The {name(card)} ({card}) is here {count} times, and {holds} only {decks}."
            )


def shuffled(
    decks: int, secret: str, phrase: str = "", deck: tuple[Card, ...] = DECK
) -> tuple[Card, ...]:
    return _cards(deck, _numbers(decks * len(deck), secret, phrase))


@dataclass(frozen=True, slots=True, repr=False)
class Shoe:
    """`dealt` counts the cards of finished rounds, so it is where the round in play began.

    There is no repr, so that a log or a traceback cannot show the secret or the order.
    """

    secret: str
    phrase: str
    order: tuple[Card, ...]
    dealt: int = 0
    deck: tuple[Card, ...] = DECK

    @classmethod
    def shuffle(cls, rules: Rules, secret: str, phrase: str = "") -> "Shoe":
        order = shuffled(rules.decks, secret, phrase, rules.deck)
        return cls(secret, phrase, order, deck=rules.deck)

    @property
    def fingerprint(self) -> str:
        return fingerprint(self.secret)

    @property
    def left(self) -> int:
        return len(self.order) - self.dealt

    def left_beside(self, on_the_table: int) -> int:
        """With so many cards in the round in play. Once it has run dry, the discards are back."""
        left = self.left - on_the_table
        return left if left >= 0 else left + self.dealt

    def past(self, cards: int) -> "Shoe":
        """After a round of so many cards."""
        return replace(self, dealt=min(self.dealt + cards, len(self.order)))

    def card(self, place: int) -> Card:
        """A card of the round in play. Past the last, the discards are shuffled and go on."""
        if place < self.left:
            return self.order[self.dealt + place]
        return self.discards_shuffled()[place - self.left]

    def discards_shuffled(self) -> tuple[Card, ...]:
        discards = _numbers(len(self.order), self.secret, self.phrase)[: self.dealt]
        return _cards(self.deck, _sorted(discards, f"{self.secret}:{self.phrase}:again"))


def _numbers(size: int, secret: str, phrase: str) -> list[int]:
    return _sorted(range(size), f"{secret}:{phrase}")


def _sorted(numbers: Iterable[int], salt: str) -> list[int]:
    return sorted(numbers, key=lambda number: sha256(f"{salt}:{number}".encode()).digest())


def _cards(deck: tuple[Card, ...], numbers: Iterable[int]) -> tuple[Card, ...]:
    return tuple(deck[number % len(deck)] for number in numbers)
