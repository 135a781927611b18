"""A shoe’s order worked out again from its secret, and the player’s rounds held against it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from game.display.addresses import fair_address, replay_address
from game.display.words import box_names
from game.engine.cards import Card
from game.engine.game_types import GameType
from game.engine.rules import Rules
from game.engine.shoe import Shoe
from game.records import models

_SCRIPT = """\
from hashlib import sha256

secret = {secret!a}
phrase = {phrase!a}
decks = {decks}

def digest(text):
    return sha256(text.encode("utf-8")).hexdigest()

cards = [rank + suit for rank in "{ranks}" for suit in "SHDC"] * decks
order = sorted(range(len(cards)), key=lambda n: digest(f"{{secret}}:{{phrase}}:{{n}}"))
print(digest(secret))
print(*(cards[n] for n in order))"""

_SCRIPT_FOR_DISCARDS = """

again = sorted(order[:{dealt}], key=lambda n: digest(f"{{secret}}:{{phrase}}:again:{{n}}"))
print(*(cards[n] for n in again))"""


class Placed(NamedTuple):
    """`place` counts from 1: in the shoe, or if `again` among its shuffled discards."""

    card: Card
    place: int
    again: bool = False
    holder: str = ""

    @property
    def alone(self) -> tuple[Card]:
        return (self.card,)


@dataclass(frozen=True, slots=True)
class Run:
    """Cards that lie together: one round's, or with no `number` a stretch outside any round.

    `on_record` holds what the round was dealt, only if that is not what the shuffle gives.
    """

    cards: tuple[Placed, ...]
    number: int | None = None
    address: str = ""
    on_record: tuple[Card, ...] = ()

    @property
    def ran_dry(self) -> bool:
        return self.cards[-1].again


@dataclass(frozen=True, slots=True)
class Proof:
    secret: str
    phrase: str
    rules: Rules
    fingerprint: str
    size: int
    runs: tuple[Run, ...]
    script: str

    @property
    def address(self) -> str:
        return fair_address(self.rules, self.secret, self.phrase)

    @property
    def rounds(self) -> int:
        return sum(1 for run in self.runs if run.number)

    @property
    def differing(self) -> list[int | None]:
        return [run.number for run in self.runs if run.on_record]

    @property
    def ran_dry(self) -> bool:
        return any(run.ran_dry for run in self.runs)


def prove(rules: Rules, secret: str, phrase: str, rounds: Sequence[models.Round] = ()) -> Proof:
    """The whole order of a retired shoe, with these rounds marked where they were dealt."""
    shoe, ranks = Shoe.shuffle(rules, secret, phrase), rules.ranks
    script = _SCRIPT.format(secret=secret, phrase=phrase, decks=rules.decks, ranks=ranks)
    runs, reached = [], 0
    for row in rounds:
        runs += _stretch(shoe, reached, row.place)
        runs.append(run := _round(replace(shoe, dealt=row.place), row))
        reached = row.place + len(run.cards)
        if run.ran_dry:
            script += _SCRIPT_FOR_DISCARDS.format(dealt=row.place)
    size = len(shoe.order)
    runs += _stretch(shoe, reached, size)
    return Proof(secret, phrase, rules, shoe.fingerprint, size, tuple(runs), script)


def _stretch(shoe: Shoe, start: int, stop: int) -> list[Run]:
    cards = tuple(Placed(shoe.order[place], place + 1) for place in range(start, stop))
    return [Run(cards)] if cards else []


def _round(shoe: Shoe, row: models.Round) -> Run:
    state = row.steps()[-1]
    count = len(state.cards)
    names = box_names(state.boxes)
    holders = {place: names[hand.box] for hand in state.hands for place in hand.places}
    cards = tuple(
        Placed(
            shoe.card(n),
            place=1 + (shoe.dealt + n) % len(shoe.order),
            again=n >= shoe.left,
            holder=holders.get(n, "Dealer"),
        )
        for n in range(count)
    )
    replay = replay_address(models.settled(state), GameType(row.game.type))
    agrees = tuple(placed.card for placed in cards) == row.card_list
    return Run(cards, row.number, replay, () if agrees else row.card_list)
