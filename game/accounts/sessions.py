"""A database session that never writes an old copy back.

Django's own store saves the whole session as the request first read it, so of two requests at
once the slower undoes the faster. Here a move runs inside `locked()`, and any other save merges
only the keys that it changed into the row as it is now.
"""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from typing import Any, cast

from django.conf import settings
from django.contrib.auth import SESSION_KEY as ACCOUNT_KEY
from django.contrib.sessions import middleware
from django.contrib.sessions.backends import db
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.cache import patch_vary_headers

from game import sql
from game.accounts.models import Session, User

PLAYER_KEY = "player"
SAVES_KEY = "seat"  # As the first release stored it.

UNPLAYED_LIFE = timedelta(days=1)
RENEW_AFTER = timedelta(days=1)

# What stays under a replaced key, for as long as requests that carry it may still be on their way.
REPLACED = '"replaced"'
REPLACED_LIFE = timedelta(seconds=30)

_READ = (
    "SELECT session_data, expire_date, account_id, player_id FROM accounts_session"
    " WHERE session_key = %s"
)


class SessionStore(db.SessionStore):
    """`renewed` and `flushed` tell the middleware to set the cookie, or to delete it.

    `late` means that the request carries a key that has just been replaced.
    """

    def __init__(self, session_key: str | None = None) -> None:
        super().__init__(session_key)
        self.renewed = False
        self.flushed = False
        self.late = False
        self._as_read = "{}"
        self._owners_as_read = _owners({})
        self._expires: datetime | None = None

    @classmethod
    def get_model_class(cls) -> type[Session]:
        return Session

    # Plain JSON, unsigned: it never leaves the server, and a new secret key must not empty it.
    def encode(self, session_dict: dict[str, Any]) -> str:
        return json.dumps(session_dict, separators=(",", ":"))

    def decode(self, session_data: bytes | str) -> dict[str, Any]:
        try:
            data = json.loads(session_data)
        except (ValueError, RecursionError):
            data = None
        # Handed on as unreadable saves, the text is set aside instead of overwritten.
        return data if isinstance(data, dict) else {SAVES_KEY: str(session_data)}

    def load(self) -> dict[str, Any]:
        return self._read(lock=False)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Lock the row and read it afresh; on leaving, write it. All in one transaction."""
        key, renewed, flushed = self.session_key, self.renewed, self.flushed
        try:
            with transaction.atomic():
                self._catch_up()
                yield
                if self.modified:
                    self._write()
        except BaseException:
            # All was rolled back, so a later save must not write the session's half of it.
            self._session_key, self.renewed, self.flushed = key, renewed, flushed
            self.modified, self._expires = False, None
            vars(self).pop("_session_cache", None)
            raise

    def save(self, must_create: bool = False) -> None:
        if self.session_key is None and not self.late:
            self.create()
            return
        with transaction.atomic():
            self._catch_up()
            self._write()

    def create(self) -> None:
        data = self._data
        self._session_key = key = self._get_new_session_key()  # type: ignore[attr-defined]
        self._as_read, self._expires = self.encode(data), timezone.now() + _life(data)
        self._owners_as_read = _owners(data)
        Session.objects.create(
            session_key=key,
            session_data=self._as_read,
            expire_date=self._expires,
            **self._owners_as_read,
        )
        self.modified, self.renewed, self.late = False, True, False

    def cycle_key(self) -> None:
        """Move the session as it is now, with the moves made while the password was hashed."""
        with transaction.atomic():
            self._catch_up()
            old = Session.objects.filter(pk=self.session_key)
            self.create()
            until = timezone.now() + REPLACED_LIFE
            old.update(session_data=REPLACED, expire_date=until, **_owners({}))

    def flush(self) -> None:
        super().flush()
        self._as_read, self._expires, self.flushed = "{}", None, True

    @property
    def renewal_due(self) -> bool:
        """Whether this visit should push the expiry back. Once a day is enough."""
        if self._expires is None:
            return False
        return self._expires < timezone.now() + _life(self._data) - RENEW_AFTER

    @property
    def _data(self) -> dict[str, Any]:
        return self._session  # type: ignore[attr-defined,no-any-return]

    def _validate_session_key(self, key: str | None) -> bool:
        return bool(key and re.fullmatch(r"[a-z0-9]{32}", key))

    def _read(self, lock: bool) -> dict[str, Any]:
        for text, until, account, player in sql.read(_READ, self.session_key, lock=lock):
            expires = until if until.tzinfo else until.replace(tzinfo=UTC)  # SQLite keeps no zone.
            if expires <= timezone.now():
                break
            if text == REPLACED:
                self.late = True
                break
            data = self.decode(text)
            if player is not None and PLAYER_KEY not in data:
                # Unreadable data must not cut a guest off from their history.
                data[PLAYER_KEY] = player
                text = self.encode(data)
            self._as_read, self._expires = text, expires
            self._owners_as_read = _owners({ACCOUNT_KEY: account, PLAYER_KEY: player})
            return data
        self._session_key, self._as_read, self._expires = None, "{}", None
        return {}

    def _catch_up(self) -> None:
        """Take the row as it is now, keeping only this request's own changes on top."""
        self.accessed = True
        before = self.decode(self._as_read) if self.modified else {}
        mine = self._data if self.modified else {}
        fresh = self._read(lock=True) if self.session_key else {}
        for key in before.keys() - mine.keys():
            fresh.pop(key, None)
        fresh.update({key: mine[key] for key in mine if before.get(key, ...) != mine[key]})
        self._session_cache = fresh

    def _write(self) -> None:
        if self.late:
            # The browser is about to get a new key, and a fresh session's cookie would replace it.
            transaction.set_rollback(True)
            self.modified = False
            return
        if self.session_key is None:
            if self._data:
                self.create()
            return
        text = self.encode(self._data)
        changes: dict[str, Any] = {"session_data": text}
        if (owners := _owners(self._data)) != self._owners_as_read:
            changes |= owners
        if self.renewal_due:
            self._expires = changes["expire_date"] = timezone.now() + _life(self._data)
            self.renewed = True
        Session.objects.filter(pk=self.session_key).update(**changes)
        self._as_read, self._owners_as_read, self.modified = text, owners, False


class SessionMiddleware(middleware.SessionMiddleware):
    """In place of Django's, which lets a late request undo a sign-in.

    That one deletes the cookie when it finds an unknown key, and sets it again after every
    write. A request still carrying the key from before a sign-in would thus replace the new one.
    """

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        name, session = settings.SESSION_COOKIE_NAME, cast(SessionStore, request.session)
        if not session.accessed:
            return response
        patch_vary_headers(response, ("Cookie",))
        if response.status_code >= 500:
            return response
        if (session.modified and not session.is_empty()) or session.renewal_due:
            session.save()
        if session.session_key and session.renewed:
            set_lasting_cookie(response, name, session.session_key)
        elif session.flushed:
            response.delete_cookie(name, samesite="Lax")
        return response


def set_lasting_cookie(response: HttpResponse, name: str, value: str) -> None:
    response.set_cookie(
        name,
        value,
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def count_sessions(account: User) -> int:
    """Those from before a change of password are still stored, but no longer count."""
    return Session.objects.filter(
        account=account,
        expire_date__gt=timezone.now(),
        session_data__contains=account.get_session_auth_hash(),
    ).count()


def end_sessions(account_id: int) -> None:
    """Sign an account out everywhere. A move that is under way finishes first."""
    rows = Session.objects.filter(account_id=account_id)
    with transaction.atomic():
        # Always in one order, or two devices doing this at once could deadlock.
        list(rows.select_for_update().order_by("pk").values_list("pk"))
        rows.delete()


def _owners(data: dict[str, Any]) -> dict[str, int | None]:
    account = data.get(ACCOUNT_KEY)
    return {"account_id": account and int(account), "player_id": data.get(PLAYER_KEY)}


def _life(data: dict[str, Any]) -> timedelta:
    """A session that never played or signed in is most likely a crawler's."""
    kept = any(_owners(data).values())
    return timedelta(seconds=settings.SESSION_COOKIE_AGE) if kept else UNPLAYED_LIFE
