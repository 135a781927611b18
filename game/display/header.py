"""The site's header: its five ways in, and which of them a page lies under."""

from typing import NamedTuple
from urllib.parse import urlencode

from django.http import HttpRequest

from game.responses import address

YOU = "You"

_ENTRIES = {
    "Play": "table:play",
    "Learn": "course:course",
    "Daily": "challenges:daily",
    "Friends": "friends:index",
    "Guide": "guide:index",
}

# By route, or else by the route's namespace.
_UNDER = {
    "table": "Play",
    "table:home": "",
    "review": "Play",
    "course": "Learn",
    "practice": "Learn",
    "counting": "Learn",
    "guide:learn": "Learn",
    "tools:strategy": "Learn",
    "tools:pocket_card": "Learn",
    "challenges:daily": "Daily",
    "challenges:day": "Daily",
    "challenges:day_round": "Daily",
    "challenges": "Friends",
    "friends": "Friends",
    "tables": "Friends",
    "guide": "Guide",
    "tools": "Guide",
    "records:fair": "Guide",
    "records": YOU,
    "accounts": YOU,
    "accounts:privacy": "",
}


class Entry(NamedTuple):
    name: str
    href: str
    current: bool


class Header(NamedTuple):
    entries: list[Entry]
    under_you: bool
    sign_in: str


def header(request: HttpRequest | None) -> Header:
    """An error page may have no route, or no request at all."""
    route = request and request.resolver_match
    here = _UNDER.get(route.view_name, _UNDER.get(route.namespace, "")) if route else ""
    entries = [Entry(name, address(to), name == here) for name, to in _ENTRIES.items()]
    # Signing in leads back to the same part of the site, and by default to the table.
    back = [("next", entry.href) for entry in entries[1:] if entry.current]
    return Header(entries, here == YOU, address("account_login", query=urlencode(back, safe="/")))
