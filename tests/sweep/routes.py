"""Every route of the URLconf, and an address for each."""

import re

from django.urls import URLResolver, get_resolver, resolve

# A route with nothing variable in it is its own address. Any other needs a line here.
EXAMPLES = (
    "/review/{game}/",
    "/review/{game}/1/1/",
    "/review/{game}/1/1/why/",
    "/records/games/{game}/",
    "/records/shoes/{retired_shoe}/",
    "/records/shoes/{live_shoe}/",
    "/guide/how-to-play/",
    "/daily/2026-12-25/",
    "/daily/2026-12-25/1/",
    "/challenge/{code}/",
    "/challenge/{code}/news/",
    "/challenge/{code}/here/",
    "/challenge/{code}/1/",
    "/challenge/{code}/again/",
    "/challenge/{code}/screen/",
    "/challenge/{code}/manage/",
    "/challenge/{code}/results.csv",
    "/table/{table}/",
    "/table/{table}/news/",
    "/table/{table}/here/",
    "/table/{table}/again/",
    "/table/{table}/screen/",
    "/table/{table}/manage/",
    "/table/{table}/results/",
    "/course/awkward/",
    "/course/awkward/hands/",
    "/course/awkward/test/",
    "/accounts/confirm-email/{confirmation}/",
    "/accounts/password/reset/key/{reset}/",
    "/admin/accounts/",
    "/admin/accounts/user/{account}/",
    "/admin/accounts/user/{account}/change/",
    "/admin/accounts/user/{account}/delete/",
    "/admin/accounts/user/{account}/history/",
    "/admin/r/{content_type}/{account}/",
    "/admin/no-such-page",
)

# Ids of the right form that belong to nobody.
NOBODY = {
    "game": "0123456789abcdef" * 2,
    "retired_shoe": "0123456789abcdef" * 4,
    "live_shoe": "fedcba9876543210" * 4,
    "code": "zzzzzzzzzzzz",
    "table": "zzzzzzzzzzzz",
    "confirmation": "MQ:1abcde:nobodys-key",
    "reset": "zzzz-abcdef-0123456789",
    "account": "987654321",
    "content_type": "987654321",
}


def routes(resolver=None, above=""):
    for entry in (resolver or get_resolver()).url_patterns:
        route = URLResolver._join_route(above, str(entry.pattern))
        yield from routes(entry, route) if isinstance(entry, URLResolver) else [route]


def route_of(path):
    return resolve(path).route


def addresses(ids):
    fixed = [f"/{route}" for route in routes() if re.fullmatch(r"[\w./-]*", route)]
    return [*fixed, *(example.format(**ids) for example in EXAMPLES)]
