"""Limits on wrong passwords, sign-ups and mail.

They are counted in the database under a lock, so every worker and instance sees one count.
allauth's own live in the cache, which each worker has to itself.
"""

from datetime import timedelta
from math import ceil
from typing import NamedTuple

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from game.accounts.addresses import visitor_address
from game.accounts.models import Tally, User, folded

QUARTER = timedelta(minutes=15)
HOUR = timedelta(hours=1)


class Limit(NamedTuple):
    key: str
    most: int
    period: timedelta
    refusal: str


class TooManyError(ValidationError):
    def __init__(self, refusal: str, wait: timedelta) -> None:
        self.seconds = ceil(wait.total_seconds())
        minutes = ceil(self.seconds / 60)
        when = "a minute" if minutes == 1 else f"{minutes} minutes"
        super().__init__(f"{refusal} Try again in {when}.")


def on_passwords(request: HttpRequest, username: str) -> list[Limit]:
    """The tight limit is per address, so that a stranger's guesses do not lock the owner out."""
    address, user = visitor_address(request), User.objects.named(username)
    # With the hash in the key, a new password starts a new count.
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


def on_mail(request: HttpRequest, purpose: str, recipient: str) -> list[Limit]:
    to_one = "Several messages have just been asked for to that address."
    from_one = "Too many messages have just been asked for from your network."
    return [
        Limit(_key("mail", purpose, recipient), settings.MAILS_PER_RECIPIENT, HOUR, to_one),
        Limit(_key("sender", visitor_address(request)), settings.MAILS_PER_ADDRESS, HOUR, from_one),
    ]


def take(limits: list[Limit]) -> None:
    """Count one try against all of these, or against none and raise `TooManyError`."""
    with transaction.atomic():
        for limit in sorted(limits):
            tally, _ = Tally.objects.select_for_update().get_or_create(
                key=limit.key, defaults={"until": timezone.now()}
            )
            now = timezone.now()
            if tally.until <= now or not tally.count:
                tally.count, tally.until = 0, now + limit.period
            if tally.count >= limit.most:
                raise TooManyError(limit.refusal, tally.until - now)
            tally.count += 1
            tally.save()


def give_back(limits: list[Limit]) -> None:
    for limit in limits:
        Tally.objects.filter(key=limit.key, count__gt=0).update(count=F("count") - 1)


def _key(*words: str) -> str:
    return salted_hmac(__name__, repr(words), algorithm="sha256").hexdigest()
