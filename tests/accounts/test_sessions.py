import json
from datetime import timedelta

import pytest
from django.utils import timezone

from game.accounts.models import Session
from game.accounts.sessions import SessionStore
from game.records.models import Player
from tests.accounts.people import WIN, sign_up, signed_in_as
from tests.support.visitor import Visitor

pytestmark = pytest.mark.django_db


def started(**data):
    session = SessionStore()
    session.update(data)
    session.save()
    return session.session_key


def stored(key):
    return json.loads(Session.objects.get(pk=key).session_data)


def days_left(key):
    return round((Session.objects.get(pk=key).expire_date - timezone.now()) / timedelta(days=1))


def move(key):
    session = SessionStore(key)
    with session.locked():
        session["turn"] += 1


def test_a_locked_block_reads_afresh():
    key = started(turn=0)
    slow = SessionStore(key)
    assert slow["turn"] == 0
    move(key)
    with slow.locked():
        slow["turn"] += 1
    assert stored(key) == {"turn": 2}


def test_a_slow_request_saves_only_the_keys_that_it_changed():
    key = started(turn=0, old=1)
    slow = SessionStore(key)
    slow["new"] = 2
    del slow["old"]
    move(key)
    slow.save()
    assert stored(key) == {"turn": 1, "new": 2}


def test_a_failed_block_leaves_nothing_for_a_later_save():
    key = started(turn=0)
    session = SessionStore(key)

    def fail():
        with session.locked():
            session.cycle_key()
            session["turn"], session["player"] = 1, Player.objects.create().pk
            raise LookupError

    with pytest.raises(LookupError):
        fail()
    session["note"] = "x"
    session.save()
    assert (session.session_key, session.renewed) == (key, False)
    assert stored(key) == {"turn": 0, "note": "x"}
    assert not Player.objects.exists()


def test_a_new_key_keeps_the_moves_made_meanwhile():
    key = started(turn=0)
    signing_in = SessionStore(key)
    assert signing_in["turn"] == 0
    move(key)
    signing_in.cycle_key()
    assert stored(signing_in.session_key) == {"turn": 1}
    assert SessionStore(key).load() == {}


def test_a_late_request_with_the_old_key_writes_nothing():
    key = started(turn=0)
    late = SessionStore(key)
    late["note"] = "x"
    SessionStore(key).cycle_key()
    with late.locked():
        late["player"] = Player.objects.create().pk
    late.save()
    assert (late.session_key, Session.objects.count(), Player.objects.count()) == (None, 2, 0)


@pytest.mark.parametrize("path", ["/play/", "/records/", "/accounts/"])
def test_a_late_request_cannot_undo_a_sign_in(visitor, path):
    late = Visitor()
    late.client.cookies["sessionid"] = visitor.open().play(WIN, "stand").session_key
    sign_up(visitor)
    assert "sessionid" not in late.client.get(path).cookies
    assert late.open("/play/").balance == "100"
    assert signed_in_as(late) is None


def test_an_old_key_starts_afresh_once_no_request_can_be_late(visitor):
    old = visitor.open().session_key
    sign_up(visitor)
    Session.objects.filter(pk=old).update(expire_date=timezone.now())
    visitor.client.cookies["sessionid"] = old
    del visitor.client.cookies["signed_in"]  # The answer that brought both was lost.
    assert visitor.open().session_key != old
    assert visitor.play(WIN, "stand").balance == "110"


@pytest.mark.parametrize("key", ["x", "a" * 32, "a" * 5000, r'"abcdefgh\000"', "' OR 1=1 --"])
def test_a_made_up_key_is_never_adopted(client, key):
    response = client.get("/play/", headers={"Cookie": f"sessionid={key}"})
    assert response.status_code == 200
    assert Session.objects.get().pk == response.cookies["sessionid"].value != key


def test_a_session_lasts_a_day_until_it_has_played(visitor):
    assert days_left(visitor.open().session_key) == 1
    assert days_left(visitor.play(WIN).session_key) == 400
    assert Session.objects.get().player_id == Player.objects.get().pk


def test_a_visit_renews_session_and_cookie_once_a_day(visitor):
    key = visitor.open().play(WIN).session_key
    assert "sessionid" not in visitor.open().response.cookies
    Session.objects.update(expire_date=timezone.now() + timedelta(days=5))
    cookie = visitor.open("/records/").response.cookies["sessionid"]
    assert (cookie.value, cookie["max-age"], cookie["httponly"]) == (key, 400 * 86400, True)
    assert days_left(key) == 400


def test_an_expired_session_is_gone(visitor):
    visitor.open().play(WIN, "stand")
    Session.objects.update(expire_date=timezone.now())
    assert visitor.open().balance == "100"


def test_a_new_secret_key_keeps_a_guests_game(visitor, settings):
    visitor.open().play(WIN, "stand")
    settings.SECRET_KEY = "another key altogether"
    assert visitor.open().balance == "110"


@pytest.mark.parametrize(
    "text", ['{"seat": {"vers', "[]", "[" * 100_000], ids=["cut", "[]", "deep"]
)
def test_an_unreadable_session_is_set_aside_and_keeps_its_history(visitor, text):
    key = visitor.open().play(WIN, "stand").session_key
    Session.objects.update(session_data=text)
    assert "set aside" in visitor.open().text()
    assert stored(key)["seat"]["set_aside"] == [text]
    assert stored(key)["player"] == Player.objects.get().pk


@pytest.mark.parametrize(
    "path", ["/accounts/login/", "/accounts/signup/", "/privacy/", "/records/reset/", "/admin/"]
)
def test_reading_starts_no_session(visitor, path):
    assert visitor.open(path).response.status_code == 200
    assert not Session.objects.exists()
