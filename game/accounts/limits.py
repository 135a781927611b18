"""The one rate limiter. To add a limit, describe it as a `Limit` and `take` from it.

Tries are counted in the database under a lock, so every worker and instance sees one count.
allauth's own limits live in the cache, which each worker has to itself.
"""

from datetime import datetime, timedelta
from ipaddress import IPv6Address, IPv6Network, ip_address
from math import ceil
from typing import NamedTuple

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F, Q
from django.http import HttpRequest
from django.utils.crypto import salted_hmac
from django.utils.timezone import now

from game.accounts.models import Tally, User, folded

MINUTE = timedelta(minutes=1)
QUARTER = timedelta(minutes=15)
HOUR = timedelta(hours=1)


class Limit(NamedTuple):
    """So many tries in a period. They come back at its end, or if `gradual`, evenly through it."""

    key: str
    most: int
    period: timedelta
    refusal: str = ""
    gradual: bool = False
    cost: float = 1  # Only a gradual limit can charge for part of a try.


class TooManyError(ValidationError):
    def __init__(self, refusal: str, wait: timedelta) -> None:
        self.wait, minutes = ceil(wait.total_seconds()), ceil(wait / MINUTE)
        advice = "Try again in a minute." if minutes == 1 else f"Try again in {minutes} minutes."
        super().__init__(f"{refusal} {advice}")


def on_passwords(request: HttpRequest, username: str) -> list[Limit]:
    """The tight limit is per address, so that a stranger's guesses do not lock the owner out."""
    address, user = visitor_address(request), User.objects.known_as(username)
    # With the hash in the key, a new password starts a new count. A name and an e-mail address
    # are counted apart, or using up one would show whose the other is.
    account = f"{folded(username)} {user.password if user else ''}"
    for_account = "Too many wrong passwords for this account."
    for_address = "Too many wrong passwords from your network."
    return [
        Limit(_key("guess", address, account), settings.WRONG_PASSWORDS, QUARTER, for_account),
        Limit(_key("at", account), settings.WRONG_PASSWORDS_PER_ACCOUNT, QUARTER, for_account),
        Limit(_key("from", address), settings.WRONG_PASSWORDS_PER_ADDRESS, QUARTER, for_address),
    ]


def on_sign_ups(request: HttpRequest) -> list[Limit]:
    refusal = "Too many accounts have just been made from your network."
    key = _key("sign-up", visitor_address(request))
    return [Limit(key, settings.SIGN_UPS_PER_HOUR, HOUR, refusal)]


def on_rooms(request: HttpRequest) -> list[Limit]:
    refusal = "Too many challenges and tables have just been made from your network."
    key = _key("challenge", visitor_address(request))
    return [Limit(key, settings.CHALLENGES_PER_HOUR, HOUR, refusal)]


def on_joining(request: HttpRequest) -> list[Limit]:
    refusal = "Too many people have just joined challenges and tables from your network."
    return [Limit(_key("join", visitor_address(request)), settings.JOINS_PER_HOUR, HOUR, refusal)]


def on_mail(request: HttpRequest, purpose: str, recipient: str) -> list[Limit]:
    to_one = "Several messages have just been asked for to that address."
    from_one = "Too many messages have just been asked for from your network."
    return [
        Limit(_key("mail", purpose, recipient), settings.MAILS_PER_RECIPIENT, HOUR, to_one),
        Limit(_key("sender", visitor_address(request)), settings.MAILS_PER_ADDRESS, HOUR, from_one),
    ]


def on_solving(request: HttpRequest, solves: float) -> list[Limit]:
    """Counted in rule sets, not seconds, so a slow machine allows as many as a fast one."""
    key = _key("solve", visitor_address(request))
    return [Limit(key, settings.SOLVES_PER_MINUTE, MINUTE, gradual=True, cost=solves)]


@transaction.atomic
def take(limits: list[Limit]) -> None:
    """Count one try against all of these, or against none and raise `TooManyError`."""
    for limit in sorted(limits):
        tally, _ = Tally.objects.select_for_update().get_or_create(
            key=limit.key, defaults={"until": now()}
        )
        _count(tally, limit, now())
        tally.save()
    forget_expired()


def give_back(limits: list[Limit]) -> None:
    for limit in limits:
        Tally.objects.filter(key=limit.key, count__gt=0).update(count=F("count") - 1)


@transaction.atomic
def forget_expired() -> None:
    """It passes over a row that is in use: waiting for one could deadlock with `take`."""
    expired = Tally.objects.filter(Q(until__lte=now()) | Q(until__gt=now() + 2 * HOUR))
    expired = expired.select_for_update(skip_locked=True)
    Tally.objects.filter(pk__in=expired.values("pk")).delete()


def visitor_address(request: HttpRequest) -> str:
    """Whom a limit counts against: an IPv4 address, or an IPv6 network as one home is given."""
    peer = str(request.META.get("REMOTE_ADDR", ""))
    # Each trusted proxy adds one entry at the end. Those before them are the visitor's own word.
    hops = [*request.headers.get("X-Forwarded-For", "").split(","), peer]
    nearest = hops[-settings.TRUSTED_PROXIES - 1 :]
    try:
        address = ip_address(_without_port(nearest[0].strip()))
    except ValueError:
        return peer
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return str(address)


def _count(tally: Tally, limit: Limit, moment: datetime) -> None:
    clock_went_back = tally.until > moment + limit.period + MINUTE
    if tally.until <= moment or clock_went_back or not tally.count:
        tally.count, tally.until = 0, moment if limit.gradual else moment + limit.period
    tally.count += 1
    if limit.gradual:
        tally.until += limit.period * limit.cost // limit.most
        if tally.until > moment + limit.period:
            raise TooManyError(limit.refusal, tally.until - limit.period - moment)
    elif tally.count > limit.most:
        raise TooManyError(limit.refusal, tally.until - moment)


def _key(*words: str) -> str:
    """A keyed digest, so that no address or name is stored."""
    return salted_hmac(__name__, repr(words), algorithm="sha256").hexdigest()


def _without_port(hop: str) -> str:
    if hop.startswith("["):
        return hop[1:].partition("]")[0]
    return hop.partition(":")[0] if hop.count(":") == 1 else hop
