"""The card picker of /hand/. Each of its buttons sends the form, so it needs no script."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from game.display.words import total_name
from game.engine.cards import RANK_NAMES, RANKS, SUITS, Card, name
from game.engine.rules import Rules
from game.tools.spot import FIELDS, SHOWN_UP, Spot

_SIGNS = str.maketrans({"T": "10", "S": "♠", "H": "♥", "D": "♦", "C": "♣"})


class Pile(NamedTuple):
    """A card on the felt, or all the seen cards of one rank. `which` takes one away."""

    cards: tuple[Card]
    label: str
    copies: int
    which: str


class Zone(NamedTuple):
    key: str
    label: str
    example: str
    text: str
    total: str
    piles: tuple[Pile, ...]


class Choice(NamedTuple):
    rank: str
    name: str
    cards: tuple[Card]


@dataclass(frozen=True, slots=True)
class Picker:
    """`target` is the zone that the next card goes to."""

    zones: tuple[Zone, ...]
    target: str
    shown_up: str
    choices: tuple[Choice, ...]


def is_picking(params: Mapping[str, Any]) -> bool:
    return "add" in params or "remove" in params


def picked(spot: Spot, params: Mapping[str, Any], rules: Rules) -> Spot:
    """The cards once the button that was pressed has done its work."""
    if not is_picking(params):
        return spot
    return spot.adding(params.get("to", ""), params.get("add", ""), rules).removing(
        params.get("remove", "")
    )


def picker(spot: Spot | None, params: Mapping[str, Any], rules: Rules) -> Picker:
    """With no `spot`, for text that cannot be read, the felt is bare and the text is kept."""
    dressed = spot.dressed(rules) if spot else dict.fromkeys(FIELDS, ())
    zones = tuple(
        Zone(
            key,
            *field,
            _text(key, spot.typed[key]) if spot else params.get(key, ""),
            total_name(dressed[key]) if key == "hand" and dressed[key][1:] else "",
            _piles(key, dressed[key]),
        )
        for key, field in FIELDS.items()
    )
    shown_up = _text("up", spot.typed["up"]) if spot else params.get(SHOWN_UP, "")
    choices = tuple(
        Choice(rank, RANK_NAMES[rank], (rank + SUITS[place % 2],))
        for place, rank in enumerate(rules.ranks)
    )
    return Picker(zones, _target(spot, params), shown_up, choices)


def _target(spot: Spot | None, params: Mapping[str, Any]) -> str:
    """Two cards go to the hand and one to the dealer, unless the player chooses otherwise."""
    chosen: str = params.get("to", "")
    if chosen == "seen" and "add" in params:
        return chosen
    if spot and spot.missing:
        return spot.missing.field
    return chosen if chosen in FIELDS else "hand"


def _text(key: str, cards: tuple[str, ...]) -> str:
    # Hundreds of seen cards with suit signs would make too long an address.
    text = " ".join(cards)
    return text.replace("T", "10") if key == "seen" else text.translate(_SIGNS)


def _piles(key: str, cards: tuple[Card, ...]) -> tuple[Pile, ...]:
    if key != "seen":
        return tuple(_pile(card, name(card), 1, f"{key}-{n}") for n, card in enumerate(cards))
    ranks = [card[0] for card in cards]
    firsts = {rank: ranks.index(rank) for rank in RANKS if rank in ranks}
    return tuple(
        _pile(cards[n], RANK_NAMES[rank], ranks.count(rank), f"{key}-{n}")
        for rank, n in firsts.items()
    )


def _pile(card: Card, name: str, copies: int, which: str) -> Pile:
    label = f"Take away {name}, one of {copies}" if copies > 1 else f"Take away {name}"
    return Pile((card,), label, copies, which)
