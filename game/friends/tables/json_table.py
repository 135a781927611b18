"""A table as JSON: what this visitor may see, and no more."""

from typing import Any

from game.display.json_round import hands_as_json
from game.engine.amounts import as_json, from_halves
from game.engine.friends_table.seat import Seat
from game.engine.friends_table.tournament import standings
from game.engine.shoe import fingerprint
from game.friends.tables import history, keeping
from game.friends.tables.models import PlayedRound, Table

Row = dict[str, Any]


def table_as_json(table: Table, me: str) -> Row:
    state, names = table.state, table.names
    places = {seat.key: place for place, seat in standings(state)}
    secrets = table.retired_secrets(history.LATEST) if me else []
    return {
        "rules": table.rules,
        "length": state.length or None,
        "finished": state.over,
        "closed": state.closed,
        "turn": names[state.turn] if state.turn else None,
        "seconds_left": state.due and keeping.seconds_until(state.due),
        "dealer": state.in_play.dealer_shown if state.in_play else [],
        "seats": [_seat(table, seat, me) | {"place": places[seat.key]} for seat in state.seats],
        "played": [_played(table, row) for row in history.latest(table.pk, state.played)],
        "shoe": state.shoe.fingerprint,
        "retired_shoes": [
            {"fingerprint": fingerprint(secret), "secret": secret} for secret in secrets
        ],
    }


def _seat(table: Table, seat: Seat, me: str) -> Row:
    state, box = table.state, table.state.box_of(seat.key)
    hands = state.in_play.hands_of(box) if state.in_play and box is not None else ()
    return {
        "name": table.names[seat.key],
        "chips": as_json(state.in_hand(seat, me)),
        "hands": hands_as_json(state.rules, hands, boxed=False),
        "has_bet": bool(seat.bet or hands),
        "computer": seat.computer,
        "away": seat.away,
        "reloads": seat.reloads,
    }


def _played(table: Table, row: PlayedRound) -> Row:
    boxes = row.spelled.box_list
    return {
        "number": row.number,
        "names": [table.names[box.name] for box in boxes],
        "bets": [box.bet for box in boxes],
        "cards": row.cards.split(),
        "moves": row.moves.split(),
        "nets": [as_json(from_halves(net)) for net in row.nets],
        "shoe": row.shoe,
        "place": row.place,
    }
