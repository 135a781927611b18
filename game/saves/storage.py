"""Where saves are kept: a guest's in the session, an account's in its player row."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from copy import deepcopy
from functools import cache
from typing import Any, cast

from django.contrib import messages
from django.contrib.auth import SESSION_KEY as ACCOUNT_KEY
from django.http import HttpRequest

from game import sql
from game.accounts.sessions import PLAYER_KEY, SAVES_KEY, SessionStore
from game.accounts.signed_out import insist_on_guest
from game.engine.rules import STANDARD, Rules, names_rules, read_rules
from game.records.models import Player
from game.saves.saves import Saves
from game.saves.upgrades import LaterSavesError


def read_saves(request: HttpRequest) -> Saves:
    """The visitor's saves, to read. It locks nothing, writes nothing and starts no session."""
    if request.user.is_authenticated:
        return _account_saves(request.user.pk, lock=False)
    return Saves(deepcopy(request.session.get(SAVES_KEY)), request.session.get(PLAYER_KEY))


@contextmanager
def open_saves(request: HttpRequest) -> Iterator[Saves]:
    """The visitor's saves, to change: locked, read afresh, and saved in the same transaction.

    The session is locked first and the account second, always, so two devices cannot deadlock.
    Render after the block, so that nothing is shown that was not committed.
    """
    session = cast(SessionStore, request.session)
    with session.locked():
        # The user may have been read before the lock, and signed out everywhere since.
        if ACCOUNT_KEY in session and request.user.is_authenticated:
            with open_account_saves(request.user.pk) as saves:
                yield saves
        else:
            insist_on_guest(request)
            saves = Saves(session.get(SAVES_KEY), session.get(PLAYER_KEY))
            yield saves
            if saves.changed:
                session[SAVES_KEY], session[PLAYER_KEY] = saves.data, saves.player_id
    tell(request, saves.notices)


def tell(request: HttpRequest, notices: list[str]) -> None:
    for notice in dict.fromkeys(notices):
        messages.warning(request, notice, fail_silently=True)


@contextmanager
def open_account_saves(user_id: int) -> Iterator[Saves]:
    """An account's saves, to change, inside a transaction that is already open."""
    saves = _account_saves(user_id, lock=True)
    if saves.player_id is None:
        Player.objects.get_or_create(user_id=user_id)
        saves = _account_saves(user_id, lock=True)
    yield saves
    if saves.changed:
        text = json.dumps(saves.data, separators=(",", ":"))
        Player.objects.filter(pk=saves.player()).update(saves=text)


def rules_asked(request: HttpRequest, saves: Saves) -> Rules:
    """Those of a form or in the address, or else the visitor's own."""
    if request.method == "POST":
        return read_rules(request.POST)
    return read_rules(request.GET) if names_rules(request.GET) else saves.rules


def rules_context(request: HttpRequest) -> dict[str, Any]:
    """A template calls `my_rules` only if it needs them."""

    @cache
    def my_rules() -> Rules:
        with suppress(LaterSavesError, AttributeError):  # An error page may have no session.
            return read_saves(request).rules
        return STANDARD

    return {"my_rules": my_rules}


def _account_saves(user_id: int, *, lock: bool) -> Saves:
    query = "SELECT id, saves FROM records_player WHERE user_id = %s"
    for player_id, text in sql.read(query, user_id, lock=lock):
        try:
            return Saves(json.loads(text) if text else None, player_id)
        except (ValueError, RecursionError):
            return Saves(text, player_id)
    return Saves()
