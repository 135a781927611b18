from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.test import RequestFactory
from django.utils import timezone

from game.accounts import limits
from game.accounts.models import Tally
from game.advice.heavy_work import BusyError, charge

SECOND = timedelta(seconds=1)


def request(address="203.0.113.7", forwarded=None):
    headers = {"X-Forwarded-For": forwarded} if forwarded else {}
    return RequestFactory().get("/", REMOTE_ADDR=address, headers=headers)


def granted(client, solves=1):
    try:
        charge(client, solves)
    except BusyError:
        return False
    return True


@pytest.fixture
def clock(monkeypatch):
    """Stands still until a test moves it."""
    now = [timezone.now()]
    monkeypatch.setattr(limits, "now", lambda: now[0])
    return now


def test_by_default_a_hundred_rule_sets_fit_in_no_time_at_all(db, clock):
    assert all(granted(request()) for _ in range(100))
    assert not all(granted(request()) for _ in range(100))


def test_the_wait_is_exact_and_refusals_do_not_lengthen_it(db, clock, settings):
    settings.SOLVES_PER_MINUTE = 7
    assert [granted(request()) for _ in range(9)] == [True] * 7 + [False] * 2
    with pytest.raises(BusyError) as refusal:
        charge(request())
    assert refusal.value.wait == 9
    clock[0] += 8 * SECOND
    assert not granted(request())
    clock[0] += SECOND
    assert [granted(request()), granted(request())] == [True, False]
    assert granted(request("203.0.113.8"))


def test_a_long_rest_saves_up_one_minute_only(db, clock, settings):
    settings.SOLVES_PER_MINUTE = 2
    charge(request())
    clock[0] += 3600 * SECOND
    assert sum(granted(request()) for _ in range(5)) == 2


def test_nought_turns_the_limit_off(settings):
    settings.SOLVES_PER_MINUTE = 0
    assert all(granted(request()) for _ in range(500))


def test_workers_share_one_allowance(transactional_db, clock, settings):
    settings.SOLVES_PER_MINUTE = 10

    def ask(_):
        try:
            return granted(request())
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert sum(pool.map(ask, range(24))) == 10


def test_an_address_is_not_stored_and_its_digest_is_soon_forgotten(db, clock):
    charge(request())
    first = Tally.objects.get().key
    assert "203.0" not in first
    clock[0] += 61 * SECOND
    charge(request("203.0.113.8"))
    assert Tally.objects.get().key != first
    clock[0] += 61 * SECOND
    limits.forget_expired()
    assert not Tally.objects.exists()


@pytest.mark.parametrize(
    ("proxies", "first", "second", "apart"),
    [
        (0, "198.51.100.1", "198.51.100.2", False),
        (1, "198.51.100.1", "198.51.100.2", True),
        (1, "192.0.2.1, 198.51.100.1", "192.0.2.2, 198.51.100.1", False),
        (1, "2001:db8:1:2::1", "2001:db8:1:2::2", False),
        (1, "2001:db8:1:2::1", "2001:db8:1:3::1", True),
    ],
)
def test_only_a_trusted_proxy_tells_clients_apart(db, settings, proxies, first, second, apart):
    settings.SOLVES_PER_MINUTE, settings.TRUSTED_PROXIES = 1, proxies
    charge(request(forwarded=first))
    assert granted(request(forwarded=second)) is apart


@pytest.mark.parametrize("page", ["/strategy/?", "/hand/?hand=T,6&up=T&"])
def test_a_page_answers_429_but_never_for_what_is_solved(db, client, clock, solved, settings, page):
    settings.SOLVES_PER_MINUTE = 1
    assert client.get(f"{page}rules=home&decks=2").status_code == 200
    refused = client.get(f"{page}rules=home&decks=3")
    assert (refused.status_code, refused["Retry-After"]) == (429, "60")
    assert "Wait 60 seconds" in refused.text
    as_json = client.get(f"{page}rules=home&decks=3&format=json")
    assert (as_json.status_code, as_json["Retry-After"]) == (429, "60")
    assert "60 seconds" in as_json.json()["error"]
    for rules in ("rules=home&decks=2", "rules=tough", "rules=home&shuffle=half"):
        assert client.get(page + rules).status_code == 200
    assert len(solved) == 1


def test_a_comparison_is_charged_for_each_rule_and_resumes(db, client, clock, solved, settings):
    settings.SOLVES_PER_MINUTE = 2
    address = "/strategy/?rules=home&vs_rules=home&vs_decks=2&vs_soft17=hit"
    assert client.get(address).status_code == 429
    clock[0] += 30 * SECOND
    assert client.get(address).status_code == 200
    assert len(solved) == 3


@pytest.mark.parametrize(("hand", "share"), [("8,8", 5), ("T,6", 50)])
def test_seen_cards_are_charged_in_proportion(db, client, clock, settings, hand, share):
    settings.SOLVES_PER_MINUTE = 1
    address = f"/hand/?rules=home&hand={hand}&up=T&seen=5&format=json"
    assert [client.get(address).status_code for _ in range(share + 1)] == [200] * share + [429]
