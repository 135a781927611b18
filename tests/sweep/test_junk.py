"""Junk in every part of every request is never a server error, and never becomes markup.

Each field gets each kind of junk, the values taking turns, as do the rules, which one function
reads. With UPCARD_SWEEP=wide, which takes some minutes, every field gets every value.
"""

import os
import traceback
from itertools import count, cycle, islice
from random import Random

import pytest

from game.engine.rules import CHOICES
from tests.support.visitor import HTMX
from tests.sweep import junk, people
from tests.sweep.asking import Ask, Asker
from tests.sweep.crawling import crawl
from tests.sweep.routes import NOBODY, addresses, route_of, routes

WIDE = os.environ.get("UPCARD_SWEEP") == "wide"


class Turns:
    """Deals out each list a few at a time, going on from where it stopped."""

    def __init__(self):
        self.cycles = {}
        self.htmx = (Random(turn).choice(({}, HTMX)) for turn in count())

    def __call__(self, name, values, few=1):
        return values if WIDE else islice(self.cycles.setdefault(name, cycle(values)), few)


def in_fields(ask, names, turns):
    rules = [name for name in names if name.removeprefix("vs_") in CHOICES]
    for name in [*(name for name in names if name not in rules), *turns(str(rules), rules)]:
        if name in ask.fields:
            yield ask.but(fields={name: []})
        for kind, values in junk.VALUES.items():
            for value in turns(kind, values):
                yield ask.but(fields={name: value}, headers=next(turns.htmx))


def in_the_path(ask, turns):
    parts = ask.path.split("/")
    for place in range(2, len(parts) - 1) if "<" in route_of(ask.path) else ():
        for text in turns("path", ("%00", "%ff", "9" * 30, "0", "-1", "%C2%B2", "a-b", "%0A"), 2):
            yield ask.but(path="/".join([*parts[:place], text, *parts[place + 1 :]]))


def around_the_fields(ask, names, turns):
    yield ask.but(headers=HTMX)
    for method in turns("method", junk.METHODS, 2):
        yield ask.but(method=method)
    for line in turns("line", junk.LINES):
        # A junk Host or Origin is refused at the door, and would keep the rest from being read.
        rest = [name for name in junk.HEADERS if name not in ("Host", "Origin")]
        yield ask.but(headers=dict.fromkeys(rest, line))
        for name in turns("header", ("Host", "Origin")):
            yield ask.but(headers={name: line})
        for name in turns("cookie", junk.COOKIES):
            yield ask.but(cookies={name: line})
    for content_type in turns("content", junk.CONTENT_TYPES):
        typed = {name: junk.HALF_A_CHARACTER for name in names if name in ("phrase", "q", "cards")}
        yield ask.but(fields=typed, headers={"Content-Type": content_type})


def with_junk(found):
    """Each name is swept once for its view, in the first request that was found to have it."""
    turns, swept = Turns(), {}
    for ask, _, names in found:
        view = ask.method, route_of(ask.path)
        yield ask
        yield from in_fields(ask, sorted({*names} - swept.get(view, set())), turns)
        if view not in swept:
            yield from in_the_path(ask, turns)
            yield from around_the_fields(ask, names, turns)
        swept.setdefault(view, set()).update(names)


def fault_in(asker, ask, log):
    log.clear()
    try:
        response = asker(ask)
    except Exception as error:
        return where(error)
    if response.status_code >= 500:
        errors = [where(line.exc_info[1]) for line in log.records if line.exc_info]
        return f"status {response.status_code} {errors}"
    if "html" in response.get("Content-Type", "") and b"<junk-tag" in response.body:
        return "junk became markup"
    return None


def where(error):
    place = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__} at {place.filename}:{place.lineno}"


def test_every_route_has_an_address():
    assert set(routes()) == set(map(route_of, addresses(NOBODY)))


@pytest.mark.parametrize(
    ("person", "within", "least_forms"),
    [
        (people.newcomer, ("/",), 10),
        (people.guest, people.PRIVATE, 10),
        (people.member, people.PRIVATE, 10),
        (people.chooser, ("/accounts/choose/",), 1),
        (people.operator, ("/admin/",), 2),
    ],
    ids=["newcomer", "guest", "member", "chooser", "operator"],
)
def test_junk_is_never_a_server_error(person, within, least_forms, caplog):
    visitor, ids = person()
    asker, faults = Asker(visitor), {}
    found = list(crawl(asker, addresses(ids), ("/",) if WIDE else within))
    # The other pages hardly depend on who asks, and the newcomer sweeps them in full.
    others = [Ask(path) for path in addresses(ids) if not path.startswith(within)]
    for ask in (*others, *with_junk(found)):
        if fault := fault_in(asker, ask, caplog):
            faults.setdefault(fault, []).append(f"{ask}"[:400])
    assert sum(ask.method == "POST" for ask, _, _ in found) >= least_forms
    assert not faults, "\n".join(
        f"{fault}, {len(asks)} times, first for {asks[0]}" for fault, asks in faults.items()
    )
