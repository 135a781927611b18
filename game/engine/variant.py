"""Blackjack itself, at each point where a relative may differ. A relative overrides some."""

from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from game.engine.amounts import Amount
from game.engine.cards import DECK, Card
from game.engine.hand import Hand


class Bonus(NamedTuple):
    name: str
    pays: Amount


@dataclass(frozen=True, slots=True)
class Variant:
    # A relative's name in `rules=`.
    key: ClassVar[str] = ""
    name: ClassVar[str] = "Blackjack"
    deck: ClassVar[tuple[Card, ...]] = DECK
    fewest_decks: ClassVar[int] = 1
    # Where its usual rules are not Standard's, and which rules a table may change. None is all.
    usual: ClassVar[dict[str, Any]] = {}
    open_rules: ClassVar[tuple[str, ...] | None] = None

    side_bets: ClassVar[bool] = True
    # Hi-Lo and its indices.
    counting: ClassVar[bool] = True
    # A blackjack then beats the dealer's, and no other 21 waits for the dealer.
    every_21_wins: ClassVar[bool] = False
    bonuses: ClassVar[tuple[Bonus, ...]] = ()
    doubles_on_more_cards: ClassVar[bool] = False
    rescue: ClassVar[bool] = False
    # The dealer's busts that are only a push.
    pushing_totals: ClassVar[tuple[int, ...]] = ()
    free_stakes: ClassVar[bool] = False

    def bonus(self, hand: Hand) -> Bonus | None:
        """What a 21 earns in place of 1:1."""
        return None

    def doubles_free(self, hand: Hand) -> bool:
        return False

    def splits_free(self, pair: Hand) -> bool:
        return False


BLACKJACK = Variant()
