from functools import partial

import pytest
from django.db.models import F
from django.utils import timezone

from game.accounts import limits
from game.accounts.limits import visitor_address
from game.accounts.models import Tally, User
from tests.accounts.people import member, sign_in, sign_up, signed_in_as, together
from tests.support.server import Server, database_url
from tests.support.visitor import RemoteVisitor, Visitor


def coming_from(address):
    visitor = Visitor()
    visitor.client.defaults["REMOTE_ADDR"] = address
    return visitor


def guess(visitor, name="Ada"):
    return sign_in(visitor, name, "a wrong guess").response.status_code


def test_ten_wrong_passwords_mean_a_wait_even_for_the_right_one(visitor):
    member()
    assert [guess(visitor, name) for name in ["Ada", "ADA"] * 5 + ["ada"]] == [200] * 10 + [429]
    assert "Try again in 15 minutes" in sign_in(visitor).text("[role=alert]")
    assert 880 < int(visitor.response["Retry-After"]) <= 900
    assert signed_in_as(visitor) is None
    assert signed_in_as(sign_in(coming_from("192.0.2.7"))) == "Ada"
    Tally.objects.update(until=timezone.now())
    assert signed_in_as(sign_in(visitor)) == "Ada"


def test_right_passwords_neither_count_nor_clear_the_count(visitor, settings):
    settings.WRONG_PASSWORDS = 2
    member()
    assert guess(visitor) == 200
    assert [signed_in_as(sign_in(Visitor())) for _ in range(3)] == ["Ada"] * 3
    assert [guess(visitor), guess(visitor)] == [200, 429]


def test_guesses_from_many_addresses_or_at_many_names_are_limited(visitor, settings):
    settings.WRONG_PASSWORDS_PER_ACCOUNT = settings.WRONG_PASSWORDS_PER_ADDRESS = 2
    assert [guess(coming_from(f"192.0.2.{n}")) for n in range(3)] == [200, 200, 429]
    assert [guess(visitor, name) for name in "xyz"] == [200, 200, 429]
    assert "your network" in visitor.text("[role=alert]")


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("path", "button", "field"),
    [
        ("/accounts/delete/", "#delete", "password"),
        ("/accounts/password/change/", "#change", "oldpassword"),
    ],
)
def test_every_page_that_takes_a_password_shares_the_limit(settings, path, button, field):
    settings.WRONG_PASSWORDS = 2
    ada = member().open(path)
    tries = [ada.press(button, **{field: "wrong"}).response.status_code for _ in range(3)]
    assert tries == [200, 200, 429]
    assert guess(Visitor()) == 429


@pytest.mark.django_db
@pytest.mark.long
def test_a_class_behind_one_address_signs_up_with_mistakes():
    for n in range(30):
        pupil = sign_up(Visitor(), f"pupil{n}", "short")
        pupil.client.post(*pupil.form("#sign-up", password1="ten of cups", password2="ten of cups"))
        assert [guess(Visitor(), f"pupil{n}") for _ in range(2)] == [200, 200]
    assert User.objects.count() == 30


@pytest.mark.parametrize(
    ("proxies", "forwarded", "counted"),
    [
        (0, "198.51.100.1", "10.0.0.1"),
        (1, "198.51.100.1", "198.51.100.1"),
        (1, "made.up, 192.0.2.9, 198.51.100.1", "198.51.100.1"),
        (2, "192.0.2.9, 198.51.100.1:4711, 10.0.0.2", "198.51.100.1"),
        (1, "", "10.0.0.1"),
        (1, "junk\0", "10.0.0.1"),
        (1, "[2001:db8::1:2]:443", "2001:db8::/64"),
        (1, "::ffff:198.51.100.1", "198.51.100.1"),
    ],
)
def test_only_trusted_proxies_name_the_visitor(rf, settings, proxies, forwarded, counted):
    settings.TRUSTED_PROXIES = proxies
    request = rf.get("/", REMOTE_ADDR="10.0.0.1", headers={"X-Forwarded-For": forwarded})
    assert visitor_address(request) == counted


@pytest.mark.long
def test_limits_hold_across_instances_behind_a_proxy_under_tries_at_once(transactional_db):
    environment = {
        "DATABASE_URL": database_url(),
        "UPCARD_PROXIES": "1",
        "UPCARD_WRONG_PASSWORDS": "3",
        "UPCARD_SIGN_UPS_PER_HOUR": "2",
    }
    with Server(**environment) as one, Server(workers=1, **environment) as two:

        def visitor(n, address="198.51.100.1"):
            remote = RemoteVisitor((one, two)[n % 2].url)
            remote.client.headers["X-Forwarded-For"] = f"192.0.2.{n}, {address}"
            return remote

        ups = together(*(partial(sign_up, visitor(n), f"user{n}") for n in range(8)))
        assert sorted(up.response.status_code for up in ups) == [200] * 2 + [429] * 6
        name = User.objects.first().username
        guesses = together(*(partial(guess, visitor(n), name) for n in range(12)))
        assert sorted(guesses) == [200] * 3 + [429] * 9
        assert signed_in_as(sign_in(visitor(0, "198.51.100.2"), name)) == name
    assert User.objects.count() == 2


@pytest.mark.parametrize("gradual", [False, True])
def test_a_clock_set_back_an_hour_locks_nobody_out(db, gradual):
    limit = [limits.Limit("key", 2, limits.MINUTE, gradual=gradual)]
    for _ in range(2):
        limits.take(limit)
    Tally.objects.update(until=F("until") + limits.HOUR)
    for _ in range(2):
        limits.take(limit)
    with pytest.raises(limits.TooManyError) as refusal:
        limits.take(limit)
    assert refusal.value.wait <= 60
