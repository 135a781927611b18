from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from game.engine.cards import Card, is_ace, value


class Outcome(StrEnum):
    BLACKJACK = "blackjack"
    EVEN_MONEY = "even_money"
    CHARLIE = "charlie"
    BONUS = "bonus"
    WIN = "win"
    PUSH = "push"
    LOSE = "lose"
    BUST = "bust"
    SURRENDER = "surrender"
    RESCUE = "rescue"
    FORFEIT = "forfeit"


class Total(NamedTuple):
    points: int
    soft: bool

    @property
    def bust(self) -> bool:
        return self.points > 21


@lru_cache(maxsize=1024)
def total(cards: tuple[Card, ...]) -> Total:
    values = [value(card) for card in cards]
    hard = sum(values)
    return Total(hard + 10, True) if hard <= 11 and 1 in values else Total(hard, False)


def is_blackjack(cards: tuple[Card, ...]) -> bool:
    """Whether these cards, as dealt, are an ace and a ten-value card."""
    return len(cards) == 2 and total(cards).points == 21


@dataclass(frozen=True, slots=True)
class Hand:
    """`places` says where each of its cards came in the round, counting from 0.

    `bet` is the player's own. A `free` stake is the house's: it can win, and costs nothing to lose.
    """

    cards: tuple[Card, ...]
    bet: int = 0
    from_split: bool = False
    doubled: bool = False
    outcome: Outcome | None = None
    box: int = 0
    places: tuple[int, ...] = ()
    free: int = 0

    @property
    def total(self) -> Total:
        return total(self.cards)

    @property
    def is_blackjack(self) -> bool:
        return not self.from_split and is_blackjack(self.cards)

    @property
    def standing(self) -> bool:
        """Whether the dealer has yet to beat it."""
        return self.outcome is None and not self.is_blackjack

    @property
    def is_split_ace(self) -> bool:
        return self.from_split and is_ace(self.cards[0])
