"""Where a seat is kept: a guest's in the session, an account's in its player row."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from typing import cast

from django.contrib import messages
from django.contrib.auth import SESSION_KEY as ACCOUNT_KEY
from django.http import HttpRequest

from game import sql
from game.accounts.sessions import PLAYER_KEY, SEAT_KEY, SessionStore
from game.accounts.signed_out import insist_on_guest
from game.records import queries
from game.records.models import Player
from game.seat.seat import Seat


def look(request: HttpRequest) -> Seat:
    """The visitor's seat, to read. It locks nothing, saves nothing and starts no session."""
    if request.user.is_authenticated:
        return _account_seat(request.user.pk, lock=False)
    return Seat(deepcopy(request.session.get(SEAT_KEY)), request.session.get(PLAYER_KEY))


@contextmanager
def seated(request: HttpRequest) -> Iterator[Seat]:
    """The visitor's seat, to change: locked, read afresh, and saved in the same transaction.

    The session is locked first and the account second, always, so two devices cannot deadlock.
    Render after the block, so that nothing is shown that was not committed.
    """
    session = cast(SessionStore, request.session)
    with session.locked():
        # The user may have been read before the lock, and signed out everywhere since.
        if ACCOUNT_KEY in session and request.user.is_authenticated:
            with account_seated(request.user.pk) as seat:
                yield seat
        else:
            insist_on_guest(request)
            seat = Seat(session.get(SEAT_KEY), session.get(PLAYER_KEY))
            yield seat
            if seat.changed:
                session[SEAT_KEY], session[PLAYER_KEY] = seat.data, seat.player_id
    tell(request, seat.notices)


def tell(request: HttpRequest, notices: list[str]) -> None:
    for notice in dict.fromkeys(notices):
        messages.warning(request, notice, fail_silently=True)


@contextmanager
def account_seated(user_id: int) -> Iterator[Seat]:
    """An account's seat, to change, inside a transaction that is already open."""
    seat = _account_seat(user_id, lock=True)
    if seat.player_id is None:
        Player.objects.get_or_create(user_id=user_id)
        seat = _account_seat(user_id, lock=True)
    yield seat
    if seat.changed:
        text = json.dumps(seat.data, separators=(",", ":"))
        sql.run(queries.WRITE_SEAT, text, seat.player())


def _account_seat(user_id: int, *, lock: bool) -> Seat:
    for player_id, text in sql.run(queries.READ_SEAT, user_id, lock=lock):
        try:
            return Seat(json.loads(text) if text else None, player_id)
        except (ValueError, RecursionError):
            return Seat(text, player_id)
    return Seat()
