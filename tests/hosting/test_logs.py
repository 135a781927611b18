import logging
import re
from io import StringIO

import pytest
from django.db import OperationalError, connection, transaction

from config.logs import Discreet
from game.accounts.models import Session
from game.accounts.sessions import SessionStore
from game.table import page

PRIVATE = "a-private-thing"


@pytest.fixture
def log(client, monkeypatch):
    """Reads what the site's own handler has written."""
    client.raise_request_exception = False
    [handler] = [each for each in logging.getLogger().handlers if each.name == "stderr"]
    monkeypatch.setattr(handler, "stream", StringIO())
    return handler.stream.getvalue


def test_an_error_is_logged_with_its_place_and_without_its_data(db, client, log, monkeypatch):
    def broken(request, saves, saved, refusal):
        try:
            return {}[saved.game.shoe.secret]
        except KeyError:
            return int(PRIVATE)

    monkeypatch.setattr(page, "whole_page", broken)
    assert client.get(f"/play/?phrase={PRIVATE}").status_code == 500
    for fact in ("Internal Server Error: /play/", "in broken", "KeyError\n", "ValueError\n"):
        assert fact in log()
    assert PRIVATE not in log()
    assert not re.search("[0-9a-f]{64}", log())


def test_the_database_is_not_left_to_quote_a_row(db, client, log, monkeypatch):
    def broken(*arguments):
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("UPDATE accounts_session SET expire_date = NULL")

    monkeypatch.setattr(page, "whole_page", broken)
    assert client.get("/play/").status_code == 500
    assert "IntegrityError" in log()
    assert "expire_date" in log().splitlines()[-1]
    assert Session.objects.get().pk not in log()


def test_an_outage_while_the_session_is_saved_is_a_503_too(db, client, log, monkeypatch):
    def save(store):
        raise OperationalError("disk is full")

    client.get("/play/")
    monkeypatch.setattr(SessionStore, "renewal_due", property(lambda store: True))
    monkeypatch.setattr(SessionStore, "save", save)
    assert client.get("/records/").status_code == 503
    assert log().endswith("Service Unavailable: /records/ (OperationalError: disk is full)\n")


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("django.request", f"Service Unavailable: /accounts/password/reset/key/1-{PRIVATE}/"),
        ("django.security.csrf", f"Forbidden (no cookie): /accounts/confirm-email/MQ:{PRIVATE}/"),
        (
            "django.security.csrf",
            f"Referer https://a.example/fair/?phrase=my {PRIVATE} is not ours",
        ),
        ("gunicorn.error", f"Invalid HTTP Header: 'Cookie sessionid={PRIVATE}'"),
    ],
)
def test_keys_queries_and_headers_are_cut_out(name, message):
    line = Discreet().format(logging.makeLogRecord({"name": name, "msg": message}))
    assert message[:15] in line
    assert PRIVATE not in line
