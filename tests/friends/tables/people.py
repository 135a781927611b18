"""Friends at a table, through its pages, and a reach behind it for cards and clock."""

from dataclasses import replace
from datetime import timedelta
from html import unescape

from django.db import transaction

from game.engine.notation import read_cards, suited
from game.friends.tables.models import Table
from game.friends.tables.stored import stored
from tests.support.visitor import HTMX, Visitor


def make(name="Ana", visitor=None, **terms):
    maker = (visitor or Visitor()).open("/table/new/").press("#make", name=name, **terms)
    maker.home = maker.page.select_one("#table form")["action"]
    return maker


def join(host, name, visitor=None):
    guest = (visitor or Visitor()).open(host.home).press("#join", name=name)
    guest.home = host.home
    return guest


def company(*names, **terms):
    maker = make(names[0], **terms)
    return [maker, *(join(maker, name) for name in names[1:])]


def look(visitor):
    return visitor.open(visitor.home)


def state(visitor):
    return visitor.fetch(f"{visitor.home}?format=json").json()


def seats(visitor, key="chips"):
    return {seat["name"]: seat[key] for seat in state(visitor)["seats"]}


def bet(*visitors, **fields):
    for visitor in visitors:
        assert look(visitor).move("deal", **fields).response.status_code == 200, visitor.text(
            ".remark"
        )


def stand_all(visitors):
    while state(visitors[0])["turn"]:
        [mover] = [each for each in visitors if set(look(each).moves) - {"deal"}]
        mover.move("decline" if "decline" in mover.moves else "stand")


def play_round(visitors, cards=""):
    stack(visitors[0], cards)
    bet(*(each for each in visitors if "deal" in look(each).moves))
    stand_all(visitors)


def poll(visitor):
    """As the page that the visitor last saw would ask. They go on seeing that page."""
    return visitor.fetch(unescape(visitor.page.select_one("#poll")["hx-get"]), headers=HTMX)


def check_books(seen):
    """Between rounds, each seat's chips are its start, its reloads and its rounds."""
    nets = [
        pair for each in seen["played"] for pair in zip(each["names"], each["nets"], strict=True)
    ]
    for seat in seen["seats"]:
        won = sum(net for name, net in nets if name == seat["name"])
        assert seat["chips"] == 1000 * (1 + seat["reloads"]) + won, seat
    assert [each["number"] for each in seen["played"]] == list(range(1, len(seen["played"]) + 1))


def table_of(place):
    return Table.by_code(getattr(place, "home", place).split("/")[-2], lock=True)


@transaction.atomic
def stack(place, cards="", chips=None, **changes):
    """Put these cards next in the shoe, and set people's `chips` or any field of the state."""
    table = table_of(place)
    now, cards = table.state, suited(read_cards(cards), table.rule_set)
    start = now.shoe.dealt + (len(now.in_play.cards) if now.in_play else 0)
    order = now.shoe.order[:start] + cards + now.shoe.order[start + len(cards) :]
    now = replace(now, shoe=replace(now.shoe, order=order))
    for seat in now.seats:
        now = now.put(replace(seat, chips=(chips or {}).get(table.names[seat.key], seat.chips)))
    table.saved = stored(replace(now, **changes))
    table.save()


@transaction.atomic
def wait(place, seconds):
    """So long goes by with no request."""
    table = table_of(place)
    table.saved["due"] = table.saved["due"] and table.saved["due"] - seconds
    table.due = table.due and table.due - seconds
    table.led_at -= timedelta(seconds=seconds)
    table.active_at -= timedelta(seconds=seconds)
    table.save()
