import time
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db.models import F
from django.utils import timezone

from game.accounts.models import Purge, Session, Tally
from game.accounts.pages import purging
from game.records.models import Player, Round
from game.records.pages import clearing
from tests.accounts.pages.books import personal_rows
from tests.accounts.people import WIN, member, sign_in
from tests.support.server import Server, database_url
from tests.support.visitor import RemoteVisitor, Visitor


def days_pass(days):
    earlier = timedelta(days=days)
    Player.objects.update(created_at=F("created_at") - earlier)
    Tally.objects.update(until=F("until") - earlier)
    Session.objects.update(expire_date=F("expire_date") - earlier)


def test_only_what_has_expired_is_purged(db, capsys):
    member().play(WIN, "stand")
    away, regular = (Visitor().open().play(WIN, "stand") for _ in range(2))
    away.open(f"/review/{away.saved.id.hex}/")
    Visitor().open()
    assert purging.purge() == {"sessions": 0, "guests": 0}
    days_pass(2)
    assert purging.purge() == {"sessions": 1, "guests": 0}
    assert not Tally.objects.exists()
    regular.open()
    days_pass(399)
    call_command("purge")
    assert capsys.readouterr().out == "Sessions purged: 2. Guests purged: 1.\n"
    assert [personal_rows()[f"records.{name}"] for name in ("Player", "Round", "Record")] == [2] * 3
    assert regular.open().balance == sign_in(Visitor()).balance == "110"
    assert away.open().balance == "100"


def test_a_long_history_goes_a_little_at_a_time(visitor, monkeypatch):
    monkeypatch.setattr(clearing, "ROWS", 2)
    visitor.open()
    for _ in range(6):
        visitor.play(WIN, "stand")
    days_pass(401)
    left = []
    monkeypatch.setattr(time, "sleep", lambda _: left.append(Round.objects.count()))
    purging.purge()
    assert sorted(set(left)) == [0, 2, 4, 6]
    assert personal_rows() == {}


@pytest.mark.long
def test_a_running_site_purges_by_itself(transactional_db):
    Visitor().open().play(WIN, "stand")
    with Server(DATABASE_URL=database_url(), UPCARD_PURGE_SECONDS="1") as site:
        RemoteVisitor(site.url).open("/healthz")
        days_pass(401)
        for _ in range(300):
            if personal_rows():
                time.sleep(0.1)
    assert personal_rows() == {}


@pytest.mark.parametrize("purged_before", [True, False])
def test_a_clock_years_ahead_deletes_no_guest(visitor, monkeypatch, caplog, purged_before):
    visitor.open().play(WIN, "stand")
    if purged_before:
        purging.purge()
    today = timezone.now()
    for hour in range(48):
        monkeypatch.setattr(timezone, "now", lambda h=hour: today + timedelta(days=2000, hours=h))
        assert purging.purge() == {"sessions": 0, "guests": 0}
    assert "The clock has leapt" in caplog.text
    monkeypatch.undo()
    purging.purge()
    assert visitor.open().balance == "110"
    assert Purge.objects.get().up_to <= timezone.now()


def test_the_operator_can_vouch_for_the_clock(visitor, monkeypatch, capsys):
    visitor.open().play(WIN, "stand")
    later = timezone.now() + timedelta(days=500)
    monkeypatch.setattr(timezone, "now", lambda: later)
    call_command("purge", "--trust-clock")
    assert "Guests purged: 1" in capsys.readouterr().out
