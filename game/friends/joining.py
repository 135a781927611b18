"""Coming into a room by a name alone."""

from collections.abc import Iterable
from datetime import timedelta
from typing import TypeVar

from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from game.accounts import limits
from game.engine.errors import GameError, quoted
from game.friends.names import name_key, read_name
from game.friends.rooms import Entry

MOST_TOGETHER = 60
SENT_TWICE_WITHIN = timedelta(minutes=1)

AnyEntry = TypeVar("AnyEntry", bound=Entry)


def name_asked(request: HttpRequest) -> str:
    """It counts as a try at joining."""
    name = read_name(request.POST.get("name", ""))
    limits.take(limits.on_joining(request))
    return name


def browser_of(request: HttpRequest) -> str:
    return salted_hmac(__name__, request.META.get("CSRF_COOKIE", "")).hexdigest()[:16]


def namesake(others: Iterable[AnyEntry], name: str) -> AnyEntry | None:
    return next((each for each in others if name_key(each.name) == name_key(name)), None)


def was_sent_twice(entry: Entry, browser: str) -> bool:
    """A double click may lose the first one's new session, and must get its place back."""
    return entry.browser == browser and timezone.now() - entry.joined_at < SENT_TWICE_WITHIN


def taken(name: str) -> GameError:
    return GameError(f"Someone here is already called {quoted(name)}. Choose another name.")
