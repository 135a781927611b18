"""Every action on one challenge at the same moment. SQLite takes them in turn, and is skipped."""

from concurrent.futures import ThreadPoolExecutor
from time import sleep

import pytest
from django.db import connection, transaction

from game.engine.cards import DECK
from game.friends.challenges import making
from game.friends.challenges.models import Attempt, Challenge
from tests.accounts.people import PASSWORD, sign_in, sign_up
from tests.friends.locks import send, waiting
from tests.support.visitor import Visitor

pytestmark = pytest.mark.skipif(connection.vendor != "postgresql", reason="it has no row locks")

ACTIONS = "again remove close move_on move guest_move join reset wipe delete sign_in".split()  # noqa: SIM905


def forms_ready(together):
    """All are on the last round, which only the maker has finished."""
    maker = sign_up(Visitor(), "Ana").open("/challenge/new/")
    maker.press("#make", name="Ana", rounds="5", together=together)
    path, who = Challenge.objects.get().path, {}
    for name in "move", "reset", "delete", "guest_move", "wipe", "sign_in":
        who[name] = sign_up(Visitor(), name) if len(who) < 3 else Visitor()
        who[name].open(path).press("#join", name=name)
    Challenge.objects.update(round=5 if together == "yes" else 0)
    Attempt.objects.update(rounds={"5": ["", 0, None]}, finished=4, stirred=5)
    Attempt.objects.filter(name="Ana").update(rounds={"5": ["stand", 0, 0]}, finished=5)

    def as_maker(page, **fields):
        device = sign_in(Visitor(), "Ana").open(f"{path}manage/")
        token = device.client.cookies["csrftoken"].value
        return device, (path + page, fields | {"csrfmiddlewaretoken": token})

    def ready(name, page, button, /, **fields):
        visitor = who.get(name) or Visitor()
        return visitor, visitor.open(page).form(button, **fields)

    return {
        "again": as_maker("again/"),
        "remove": as_maker("manage/", remove=Attempt.objects.get(name="move").pk),
        "close": as_maker("manage/", close="yes"),
        "move_on": as_maker("", move_on="yes", revision="5.1.0"),
        "move": ready("move", path, "[value=stand]"),
        "guest_move": ready("guest_move", path, "[value=stand]"),
        "join": ready("join", path, "#join", name="Late"),
        "reset": ready("reset", "/records/reset/", "#reset"),
        "wipe": ready("wipe", "/records/wipe/", "#wipe"),
        "delete": ready("delete", "/accounts/delete/", "#delete", password=PASSWORD),
        "sign_in": ready("sign_in", "/accounts/login/", "#sign-in", login="Ana", password=PASSWORD),
    }


@pytest.mark.parametrize("together", ["yes", "no"])
@pytest.mark.parametrize("first", ACTIONS)
def test_whoever_has_the_room_waits_for_nobody_who_wants_it(
    transactional_db, monkeypatch, first, together
):
    monkeypatch.setattr(making.Terms, "shuffle", lambda terms: [("5S", "9D", "6H", *DECK)] * 5)
    forms, sent = forms_ready(together), {}
    # The room is held until each has taken every lock that comes before it.
    with ThreadPoolExecutor(len(forms)) as pool, transaction.atomic():
        Challenge.objects.select_for_update(no_key=True).get()
        for name in sorted(forms, key=first.__ne__):
            sent[name] = pool.submit(send, *forms[name])
            while waiting() < sum(not each.done() for each in sent.values()):
                sleep(0.01)
    assert {name: each.result() for name, each in sent.items() if each.result() > 400} == {}
    assert not Attempt.objects.filter(name__in=("reset", "wipe", "delete")).exists()
    assert Challenge.objects.earliest("pk").closed
