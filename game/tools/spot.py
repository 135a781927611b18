"""The cards that /hand/ is asked about: read from its address, and changed by its picker."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from game.engine.cards import Card
from game.engine.errors import CardError
from game.engine.moves import Decision, decision_for
from game.engine.notation import read_cards, suited
from game.engine.rules import Rules
from game.engine.shoe import check_in_shoe
from game.forms import FieldError, says_yes
from game.solver.shoe import left_in_shoe
from game.tools.typed_hand import read_hand, read_up_card


class Field(NamedTuple):
    label: str
    example: str


FIELDS = {
    "hand": Field("Your hand", "10 6, or soft 18"),
    "up": Field("Dealer’s card", "K"),
    "seen": Field("Cards seen", "5 5 A"),
}
MARKS = ("doubled", "free")
# What the form had in its field for the up card when it was drawn.
SHOWN_UP = "shown_up"


@dataclass(frozen=True, slots=True)
class Spot:
    """The cards of each field as typed, with or without a suit, and a `note` on their reading.

    In a relative the hand may be `doubled`, or `free`.
    """

    typed: dict[str, tuple[str, ...]]
    note: str = ""
    doubled: bool = False
    free: bool = False

    @classmethod
    def read(cls, params: Mapping[str, Any], *, picking: bool = False) -> "Spot":
        with _blaming("hand"):
            hand = read_hand(params.get("hand", ""), one_card_is_a_card=picking)
        with _blaming("up"):
            # The form's last up card gives way to one that is typed with the next hand.
            left_over = hand.up and params.get("up") == params.get(SHOWN_UP)
            up = _one_up_card(read_up_card("" if left_over else params.get("up", "")), hand.up)
        with _blaming("seen"):
            seen = read_cards(params.get("seen", ""))
        marks = (says_yes(params.get(name, "")) for name in MARKS)
        return cls({"hand": hand.cards, "up": up, "seen": seen}, hand.note, *marks)

    @property
    def every_card(self) -> tuple[str, ...]:
        return tuple(card for cards in self.typed.values() for card in cards)

    @property
    def missing(self) -> FieldError | None:
        """What must be added before there is anything to work out."""
        if len(self.typed["hand"]) < 2:
            return FieldError("hand", "Your hand needs at least two cards.")
        if not self.typed["up"]:
            return FieldError("up", "The dealer needs an up card.")
        return None

    def dressed(self, rules: Rules) -> dict[str, tuple[Card, ...]]:
        """With a suit on every card."""
        hand = range(len(self.typed["hand"]))
        cards = iter(suited(self.every_card, rules, any_ten=True, mixed=[hand]))
        return {name: tuple(next(cards) for _ in typed) for name, typed in self.typed.items()}

    def decision(self, rules: Rules) -> tuple[Decision, tuple[Card, ...]]:
        """The decision, and the cards seen. Raises `GameError` unless there is a move to make."""
        if self.missing:
            raise self.missing
        if (count := len(self.typed["up"])) > 1:
            raise FieldError("up", f"The dealer shows one up card, not {count}.")
        cards = self.dressed(rules)
        left_in_shoe(rules, self.every_card)
        check_in_shoe((card for field in cards.values() for card in field), rules)
        (up,) = cards["up"]
        decision = decision_for(rules, cards["hand"], up, doubled=self.doubled, free=self.free)
        return decision, cards["seen"]

    def adding(self, field: str, rank: str, rules: Rules) -> "Spot":
        """A picked card gets its suit now, so that it keeps it as others come and go."""
        if field not in FIELDS or rank not in tuple(rules.ranks):
            return self
        kept = replace(self, typed=self.typed | {"up": ()}) if field == "up" else self
        cards = (*kept.every_card, rank)
        hand = [*range(len(kept.typed["hand"])), len(cards) - 1] if field == "hand" else []
        card = rank if field == "seen" else suited(cards, rules, mixed=[hand])[-1]
        return replace(kept, typed=kept.typed | {field: (*kept.typed[field], card)}, note="")

    def removing(self, which: str) -> "Spot":
        """`which` is a field and a place in it: hand-0."""
        left = {
            name: tuple(card for place, card in enumerate(cards) if f"{name}-{place}" != which)
            for name, cards in self.typed.items()
        }
        return replace(self, typed=left, note="")


@contextmanager
def _blaming(field: str) -> Iterator[None]:
    try:
        yield
    except CardError as error:
        raise FieldError(field, f"{FIELDS[field].label}: {error}") from None


def _one_up_card(own: tuple[str, ...], with_hand: tuple[str, ...]) -> tuple[str, ...]:
    vaguer, fuller = sorted((",".join(own), ",".join(with_hand)), key=len)
    if not fuller.startswith(vaguer):
        raise CardError("Two different up cards are named, one here and one with the hand.")
    return tuple(filter(None, fuller.split(",")))
