"""A database session that never writes an old copy back.

Django's own store saves the whole session as the request first read it, so of two requests at
once the slower undoes the faster. Here a move runs inside `locked()`, and any other save merges
only the keys that it changed into the row as it is now.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth import SESSION_KEY as ACCOUNT_KEY
from django.contrib.sessions.backends import db
from django.db import transaction
from django.utils import timezone

from game.accounts.models import Session

PLAYER_KEY = "player"
SEAT_KEY = "seat"

UNPLAYED_LIFE = timedelta(days=1)
RENEW_AFTER = timedelta(days=1)


class SessionStore(db.SessionStore):
    def __init__(self, session_key: str | None = None) -> None:
        super().__init__(session_key)
        self.renewed = False
        self.flushed = False
        self._as_read = "{}"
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
        # Handed on as an unreadable seat, the text is set aside instead of overwritten.
        return data if isinstance(data, dict) else {SEAT_KEY: str(session_data)}

    def load(self) -> dict[str, Any]:
        return self._read(lock=False)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Lock the row and read it afresh; on leaving, write it. All in one transaction."""
        with transaction.atomic():
            self._catch_up()
            yield
            if self.modified:
                self._write()

    def save(self, must_create: bool = False) -> None:
        if self.session_key is None:
            self.create()
            return
        with transaction.atomic():
            self._catch_up()
            self._write()

    def create(self) -> None:
        data = self._data
        self._session_key = key = self._get_new_session_key()  # type: ignore[attr-defined]
        self._as_read, self._expires = self.encode(data), timezone.now() + _life(data)
        Session.objects.create(
            session_key=key,
            session_data=self._as_read,
            expire_date=self._expires,
            **_owners(data),
        )
        self.modified, self.renewed = False, True

    def cycle_key(self) -> None:
        """Rename the row. A copy would miss the moves made while the password was hashed."""
        with transaction.atomic():
            self._catch_up()
            if self.session_key is None:
                self.create()
                return
            key = self._get_new_session_key()  # type: ignore[attr-defined]
            Session.objects.filter(pk=self.session_key).update(session_key=key)
            self._session_key, self.renewed = key, True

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

    def _read(self, lock: bool) -> dict[str, Any]:
        rows = Session.objects.filter(pk=self.session_key)
        rows = rows.select_for_update() if lock else rows
        for text, expires in rows.values_list("session_data", "expire_date"):
            if expires > timezone.now():
                self._as_read, self._expires = text, expires
                return self.decode(text)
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
        if self.session_key is None:
            if self._data:
                self.create()
            return
        text = self.encode(self._data)
        changes: dict[str, Any] = {"session_data": text}
        if _owners(self._data) != _owners(self.decode(self._as_read)):
            changes |= _owners(self._data)
        if self.renewal_due:
            self._expires = changes["expire_date"] = timezone.now() + _life(self._data)
            self.renewed = True
        Session.objects.filter(pk=self.session_key).update(**changes)
        self._as_read, self.modified = text, False


def _owners(data: dict[str, Any]) -> dict[str, Any]:
    return {"account_id": data.get(ACCOUNT_KEY), "player_id": data.get(PLAYER_KEY)}


def _life(data: dict[str, Any]) -> timedelta:
    """A session that never played or signed in is most likely a crawler's."""
    kept = any(_owners(data).values())
    return timedelta(seconds=settings.SESSION_COOKIE_AGE) if kept else UNPLAYED_LIFE
