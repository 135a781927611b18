"""Who sits at the chips table, and the circles there that chips can be put on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from game.engine.boxes import COMPUTER, MOST_BOXES, Box, Boxes, check_room
from game.engine.errors import BetError
from game.engine.rules import Rules
from game.engine.side_bets import Side

MOST_OWN = 3


class Seat(StrEnum):
    """Where the player's boxes are among the computers', in the order of play."""

    MIDDLE = "middle"
    FIRST = "first"
    LAST = "last"


class Spot(NamedTuple):
    """One of the player's own boxes, from 0, or a side bet's circle beside it."""

    box: int = 0
    side: Side | None = None

    def __str__(self) -> str:
        return f"{self.side or 'box'}-{self.box + 1}"


FIRST_BOX = Spot()


class Tap(NamedTuple):
    chip: int
    spot: Spot = FIRST_BOX


SPOTS = {
    str(spot): spot
    for box in range(MOST_OWN)
    for spot in (Spot(box, side) for side in (None, *Side))
}


@dataclass(frozen=True, slots=True)
class Seating:
    """`hands` counts the player's own boxes, and `sides` are the side bets that have circles."""

    hands: int = 1
    computers: int = 0
    seat: Seat = Seat.MIDDLE
    sides: tuple[Side, ...] = ()

    def __post_init__(self) -> None:
        if not 1 <= self.hands <= MOST_OWN:
            raise BetError(f"You can play 1 to {MOST_OWN} hands, not {self.hands:,}.")
        if self.computers < 0:
            raise BetError("The number of computer players cannot be less than 0.")
        check_room(self.hands + self.computers)

    @property
    def one_circle(self) -> bool:
        return self.hands == 1 and not self.sides

    @property
    def alone(self) -> bool:
        """One hand against the dealer, with nothing beside it."""
        return self.one_circle and not self.computers

    @property
    def free_boxes(self) -> int:
        return MOST_BOXES - self.hands - self.computers

    @property
    def ahead(self) -> int:
        """How many computers play before the player does."""
        if self.seat is Seat.MIDDLE:
            return (self.computers + 1) // 2
        return 0 if self.seat is Seat.FIRST else self.computers

    def under(self, rules: Rules) -> "Seating":
        return self if rules.variant.side_bets else replace(self, sides=())

    def has(self, spot: Spot) -> bool:
        return spot.box < self.hands and spot.side in (None, *self.sides)

    def around(self, own: Sequence[Box]) -> Boxes:
        """The player's boxes, with the computers' on either side."""
        return (*[COMPUTER] * self.ahead, *own, *[COMPUTER] * (self.computers - self.ahead))

    def bets(self, taps: Sequence[Tap], last: Boxes = ()) -> Boxes:
        """The player's boxes with these chips on them. A circle with none keeps its `last` bet."""

        def on(spot: Spot) -> int:
            kept = last[spot.box].on(spot.side) if last and self.has(spot) else 0
            return sum(tap.chip for tap in taps if tap.spot == spot) or kept

        return tuple(
            Box(on(Spot(box)), on(Spot(box, Side.PAIRS)), on(Spot(box, Side.POKER)))
            for box in range(self.hands)
        )

    def again(self, last: Boxes) -> Boxes:
        """What is left here of bets made under another seating. A new box needs new bets."""
        kept = self.bets((), last) if len(last) >= self.hands else ()
        return kept if any(box.bet for box in kept) else ()


ALONE = Seating()
