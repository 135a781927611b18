"""Where a table for friends stands. The files beside this one take it from state to state."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from game.engine.amounts import Amount
from game.engine.errors import MoveError
from game.engine.friends_table.seat import Plan, Seat
from game.engine.round import Round
from game.engine.rules import Rules
from game.engine.shoe import Shoe

BET_SECONDS, MOVE_SECONDS = 20, 30


class How(StrEnum):
    """A move was made by its box's owner, with a hint or none, or else for them by the clock."""

    UNAIDED = "u"
    HINTED = "h"
    CLOCK = "c"


@dataclass(frozen=True, slots=True)
class FriendsTable:
    """A tournament has a `length` in rounds. `watchers` are all who have come and have no seat.

    `round` is the one in play, or else the last, and its boxes are named by their seats' keys.
    `how` goes with its moves. Dealing begins at the seat `first`. The first round waits for the
    `host`, until they are gone. The clock runs out at `due`. `retired` is the last shoe's secret.
    A round is `hurried` by someone who is out, and so has no bet with which to keep play going.
    """

    rules: Rules
    length: int
    shoe: Shoe
    seats: tuple[Seat, ...]
    host: str
    host_gone: bool = False
    watchers: tuple[Seat, ...] = ()
    round: Round | None = field(default=None, repr=False)
    how: tuple[How, ...] = ()
    hinted: bool = False
    hurried: bool = False
    played: int = 0
    first: int = 0
    due: float | None = None
    retired: str = ""
    closed: bool = False

    @property
    def in_play(self) -> Round | None:
        return self.round if self.round and not self.round.finished else None

    @property
    def number(self) -> int:
        """That of the last round to be dealt."""
        return self.played + bool(self.in_play)

    @property
    def seats_closed(self) -> bool:
        return bool(self.length and self.number)

    @property
    def people(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.seats if not seat.computer)

    @property
    def finished(self) -> bool:
        """Whether a tournament has come to its end."""
        if self.in_play or not self.seats_closed:
            return False
        return self.played >= self.length or all(seat.broke for seat in self.people)

    @property
    def over(self) -> bool:
        return self.closed or self.finished

    @property
    def takes_bets(self) -> bool:
        return not (self.in_play or self.over)

    @property
    def turn(self) -> str:
        return self.in_play.box.name if self.in_play else ""

    @property
    def waits_for_host(self) -> bool:
        host = self.seat(self.host)
        return bool(host and not (self.number or self.host_gone or host.bet or self.closed))

    @property
    def awaited(self) -> tuple[Seat, ...]:
        """Those whose bets are waited for."""
        return tuple(seat for seat in self._present if self.takes_bets and not seat.bet)

    @property
    def has_a_bet(self) -> bool:
        """Whether the next round has the bet that it needs: a person's, and at first the host's."""
        return self.hurried or (any(seat.bet for seat in self.people) and not self.waits_for_host)

    @property
    def in_company(self) -> bool:
        """Someone who waits for a seat counts, or one who had left could keep them waiting."""
        waiting = (each for each in self.watchers if each.plan is Plan.PLAY)
        return self.hurried or len(self._present) + (not self.seats_closed and any(waiting)) > 1

    @property
    def clock(self) -> int:
        """The seconds that it allows now; 0 if there is none."""
        if self.in_play:
            return MOVE_SECONDS if self.in_company else 0
        return BET_SECONDS if self.takes_bets and self.has_a_bet else 0

    @property
    def in_order(self) -> tuple[Seat, ...]:
        """Those who can have a box, as the next round would be dealt."""
        seats = self.seats[self.first :] + self.seats[: self.first]
        return tuple(seat for seat in seats if not self.is_out(seat))

    def is_out(self, seat: Seat) -> bool:
        return bool(self.length) and seat.broke

    def seat(self, key: str) -> Seat | None:
        return next((seat for seat in self.seats if seat.key == key), None)

    def anyone(self, key: str) -> Seat | None:
        """Seated or watching."""
        return next((each for each in (*self.seats, *self.watchers) if each.key == key), None)

    def box_of(self, key: str) -> int | None:
        boxes = self.round.boxes if self.round else ()
        return next((n for n, box in enumerate(boxes) if box.name == key), None)

    def last_move(self, key: str) -> int | None:
        """Where among the round's moves this seat's latest is."""
        box, movers = self.box_of(key), self.round.movers if self.round else ()
        return max((n for n, mover in enumerate(movers) if mover == box), default=None)

    def last_how(self, key: str) -> How | None:
        return None if (last := self.last_move(key)) is None else self.how[last]

    def bet_seen(self, seat: Seat, by: str) -> int:
        """A tournament's bets are hidden from the others until the deal."""
        return seat.bet if seat.key == by or not self.length else 0

    def in_hand(self, seat: Seat, seen_by: str) -> Amount:
        """The seat's chips that are not staked."""
        box = self.box_of(seat.key)
        if self.in_play and box is not None:
            return self.in_play.spare_of(box)
        return seat.chips - self.bet_seen(seat, seen_by)

    def put(self, changed: Seat) -> "FriendsTable":
        seats, watchers = (
            tuple(changed if each.key == changed.key else each for each in group)
            for group in (self.seats, self.watchers)
        )
        return replace(self, seats=seats, watchers=watchers)

    def check_open(self) -> None:
        if self.over:
            raise MoveError("This table is closed." if self.closed else "This tournament is over.")

    def playing(self, key: str) -> Seat:
        """The seat of someone who wants to bet or move. Raises if they cannot."""
        self.check_open()
        if (seat := self.seat(key)) is None:
            raise MoveError("You are watching, and have no seat at this table.")
        if self.is_out(seat):
            raise MoveError("You are out of this tournament.")
        return seat

    @property
    def _present(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.people if not (seat.away or self.is_out(seat)))
