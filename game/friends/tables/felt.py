"""The felt as one visitor sees it: a box for each seat, which stays in its place."""

from dataclasses import replace
from typing import NamedTuple

from game.display.boxes import ShownBox, circle
from game.display.scene import Scene, empty_scene, scene
from game.display.vocabulary import CHIPS
from game.engine.boxes import Box
from game.engine.friends_table.seat import LEAST_BET, MOST_BET, Seat
from game.engine.friends_table.table import FriendsTable, How
from game.engine.moves import Move
from game.engine.replay import earlier
from game.engine.round import Round
from game.friends.tables.models import Table

_DID = {
    Move.STAND: "{} stands.",
    Move.HIT: "{} hits.",
    Move.DOUBLE: "{} doubles.",
    Move.SPLIT: "{} splits.",
    Move.SURRENDER: "{} surrenders.",
    Move.RESCUE: "{} rescues the double.",
    Move.INSURE: "{} insures.",
    Move.EVEN_MONEY: "{} takes even money.",
    Move.DECLINE: "{} declines.",
}


class Moment(NamedTuple):
    """How far the cards have got: the last round dealt, and its moves."""

    number: int
    moves: int

    @classmethod
    def of(cls, state: FriendsTable) -> "Moment":
        return cls(state.number, len(state.how))


def felt(table: Table, me: str, since: Moment | None = None, *, totals: bool = True) -> Scene:
    """What has happened `since` is set in motion."""
    state = table.state
    if state.round is None or is_cleared(state, me):
        return replace(
            empty_scene(state.rules, CHIPS, _invitation(table, me)), boxes=bets(table, me)
        )
    seen, now = _named(table, state.round.seen_by(me)), Moment.of(state)
    moved = since is not None and since < now
    before = (
        earlier(state.round, since.moves)
        if since and moved and since.number == now.number
        else None
    )
    drawn = scene(seen, CHIPS, since=before, dealt=moved and not before, totals=totals, boxed=True)
    dealt = dict(zip((box.name for box in state.round.boxes), drawn.boxes, strict=True))
    if state.length:
        first = state.round.boxes[0].name
        dealt[first] = dealt[first]._replace(first=True)
    by_key = dealt | {
        seat.key: _empty_box(table, seat, me) for seat in state.seats if seat.key not in dealt
    }
    boxes = tuple(by_key[key] for key in keys_on_felt(state, me))
    if state.in_play and state.turn != me and (did := _last_done(table, state.in_play, me)):
        drawn = replace(drawn, message=f"{did} {drawn.message}", spoken=f"{did} {drawn.spoken}")
    return replace(drawn, boxes=boxes)


def is_cleared(state: FriendsTable, me: str) -> bool:
    """The last round stays on the felt until this visitor turns to their next bet."""
    seat = state.seat(me)
    return state.round is None or bool(seat and (seat.bet or seat.tapped))


def keys_on_felt(state: FriendsTable, me: str) -> list[str]:
    """The seats, unless one has changed hands since the round that still lies there."""
    seats = [seat.key for seat in state.seats]
    dealt = [box.name for box in state.round.boxes] if state.round else []
    return seats if is_cleared(state, me) or set(dealt) <= set(seats) else dealt


def bets(table: Table, me: str) -> tuple[ShownBox, ...]:
    state, shown = table.state, []
    leading = state.in_order[:1] if state.length else ()
    for seat in state.seats:
        box, bet = _empty_box(table, seat, me), state.bet_seen(seat, me)
        if box.own:
            bet = bet or sum(seat.tapped)
        if bet or (box.own and not (state.is_out(seat) or state.over)):
            box = box._replace(circles=(circle(Box(bet), None, CHIPS),), note="")
        elif seat.bet:
            box = box._replace(note="has bet")
        shown.append(box._replace(first=seat in leading))
    return tuple(shown)


def _empty_box(table: Table, seat: Seat, me: str) -> ShownBox:
    state, own = table.state, seat.key == me
    note = "out" if state.is_out(seat) else "away" * seat.away
    if seat.missed and not state.number:
        note = "not here"  # A rematch has kept their seat.
    return ShownBox("You" if own else table.names[seat.key], own, seat.computer, note=note)


def _named(table: Table, state: Round) -> Round:
    boxes = (box if box.own else box._replace(name=table.names[box.name]) for box in state.boxes)
    return replace(state, boxes=tuple(boxes))


def _last_done(table: Table, state: Round, me: str) -> str:
    """By another person, since a stand leaves no card to show for it."""
    made = zip(state.movers, state.moves, table.state.how, strict=True)
    for mover, move, how in reversed(list(made)):
        box = state.boxes[mover]
        if box.name == me:
            break
        if box.computer:
            continue
        name, hands = table.names[box.name], state.hands_of(mover)
        if how is How.CLOCK:
            return f"{name} made no move."
        return (
            f"{name} busts." if all(hand.total.bust for hand in hands) else _DID[move].format(name)
        )
    return ""


def _invitation(table: Table, me: str) -> str:
    state, seat = table.state, table.state.seat(me)
    if state.closed:
        return "This table is closed. Any stakes have gone back."
    if seat and seat.bet:
        return f"Your bet: {seat.bet}."
    if seat and seat.tapped:
        return f"{seat.ready_bet} is ready. The button below places it."
    if state.length:
        return f"{state.length} rounds, with bets of {LEAST_BET} to {MOST_BET}. Most chips wins."
    return f"One shoe for all, with bets of {LEAST_BET} to {MOST_BET}."
