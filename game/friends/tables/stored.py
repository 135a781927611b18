"""A table's state as JSON. A round is its boxes, cards and moves, which the engine plays again."""

from dataclasses import fields
from functools import lru_cache
from typing import Any, NamedTuple

from game.engine.amounts import from_halves, halves
from game.engine.boxes import Box
from game.engine.friends_table.seat import Plan, Seat
from game.engine.friends_table.table import FriendsTable, How
from game.engine.moves import Move
from game.engine.replay import replay
from game.engine.round import Round
from game.engine.rules import Rules
from game.engine.shoe import Shoe

_AS_THEY_ARE = ("host", "host_gone", "hinted", "hurried", "played", "first", "due", "retired")


class Spelled(NamedTuple):
    """Each of `boxes` is a seat's key, its bet and its purse in halves, and a c for a computer.

    A space comes before each, so that one can be searched for by its key: " 12/25/2000/".
    """

    boxes: str
    cards: str
    moves: str
    how: str

    @classmethod
    def of(cls, state: Round, how: tuple[How, ...]) -> "Spelled":
        boxes = (
            f" {box.name}/{box.bet}/{halves(box.purse)}/{'c' * box.computer}" for box in state.boxes
        )
        return cls("".join(boxes), " ".join(state.cards), " ".join(state.moves), "".join(how))

    @property
    def box_list(self) -> tuple[Box, ...]:
        return tuple(
            Box(int(bet), computer=bool(computer), name=key, purse=from_halves(int(purse)))
            for key, bet, purse, computer in (box.split("/") for box in self.boxes.split())
        )


@lru_cache(maxsize=512)
def replayed(rules: Rules, spelled: Spelled) -> Round:
    moves = map(Move, spelled.moves.split())
    return replay(rules, spelled.box_list, 0, spelled.cards.split(), moves)


def stored(table: FriendsTable) -> dict[str, Any]:
    return {name: getattr(table, name) for name in _AS_THEY_ARE} | {
        "shoe": [table.shoe.secret, " ".join(table.shoe.order), table.shoe.dealt],
        "seats": list(map(_stored_seat, table.seats)),
        "watchers": list(map(_stored_seat, table.watchers)),
        "round": table.round and Spelled.of(table.round, table.how),
    }


def restored(data: dict[str, Any], rules: Rules, length: int, closed: bool) -> FriendsTable:
    secret, order, dealt = data["shoe"]
    spelled = Spelled(*data["round"]) if data["round"] else None
    return FriendsTable(
        rules,
        length,
        Shoe(secret, "", tuple(order.split()), dealt, rules.deck),
        tuple(map(_restored_seat, data["seats"])),
        watchers=tuple(map(_restored_seat, data["watchers"])),
        round=replayed(rules, spelled) if spelled else None,
        how=tuple(map(How, spelled.how)) if spelled else (),
        closed=closed,
        **{name: data[name] for name in _AS_THEY_ARE},
    )


def _stored_seat(seat: Seat) -> dict[str, Any]:
    return {field.name: getattr(seat, field.name) for field in fields(Seat)} | {
        "chips": halves(seat.chips)
    }


def _restored_seat(data: dict[str, Any]) -> Seat:
    read: dict[str, Any] = {
        "chips": from_halves(data["chips"]),
        "tapped": tuple(data["tapped"]),
        "plan": Plan(data["plan"]),
    }
    return Seat(**data | read)
