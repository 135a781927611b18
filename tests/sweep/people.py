"""Who sweeps the site. Each comes with the ids of their own things."""

import re

from django.contrib.contenttypes.models import ContentType
from django.core import mail

from game.accounts.models import User
from game.records.models import Shoe
from tests.accounts.people import LOSS, PAIR, WIN, at, sign_in, sign_up
from tests.friends.tables import people as tables
from tests.support.company import bet, sit
from tests.support.visitor import Visitor
from tests.sweep.routes import NOBODY

PHRASE = "a phrase of my own"

# Where a page depends on who is asking.
PRIVATE = (
    "/play/",
    "/review/",
    "/practice/",
    "/records/",
    "/accounts/",
    "/course/",
    "/daily/",
    "/challenge/",
    "/table/",
    "/friends/",
)


def newcomer():
    """Has a CSRF cookie, so that their forms get as far as the views, but no session."""
    return Visitor().open("/accounts/login/"), NOBODY


def guest():
    """In the middle of a split, after a mistake; and between rounds at a table with company."""
    visitor = Visitor().open("/play/?game=chips").press("#chip-25")
    for _ in range(3):
        visitor.play(WIN, "stand")
    bet(sit(visitor, 1, 1, sides=["pairs"]), pairs_1=5).play("T T 9 T T 9", "stand")
    visitor.open("/play/shoe/?game=points").press("#add-this", phrase=PHRASE)
    visitor.open("/play/?game=points").play("TS 6D TH 8C 9S", "hit")
    visitor.open("/play/shoe/").press("#retire").open().play(LOSS, "stand").play(PAIR, "split")
    settings = {"hints": "on", "verdicts": "on", "counting": "ask"}
    visitor.send("/play/preferences/", visitor.form("button[name=move]")[1] | settings)
    visitor.open("/daily/").move("deal").open("/course/exam/").press("#begin")
    visitor.open("/course/rehearsal/").press("#begin").press("#table-15").press("#next")
    challenge = at(visitor.open("/challenge/new/").press("#make", name="Maker", rounds="5"))
    visitor.move("deal")
    while "deal" not in visitor.moves:
        visitor.move(visitor.moves[0] if "decline" in visitor.moves else "stand")
    tables.play_round([tables.make("Maker", visitor, computers="1")], "T T 6 2 9 T")
    tables.join(visitor, "Friend")
    saved = visitor.open("/review/").saved
    return visitor, NOBODY | {
        "code": challenge.split("/")[2],
        "table": visitor.home.split("/")[2],
        "game": saved.id.hex,
        "live_shoe": saved.game.shoe.fingerprint,
        "retired_shoe": Shoe.objects.get(game=saved.id, phrase=PHRASE).pk,
    }


def member(name="Ada"):
    """The same, with an account, and with both kinds of link in their mail."""
    visitor, ids = guest()
    address = f"{name.lower()}@example.org"
    sign_up(visitor, name, email=address)
    user = User.objects.get(username=name)
    user.emailaddress_set.update(verified=True)
    visitor.open("/accounts/email/").press("[name=action_add]", email=f"new.{address}")
    confirmation = _mailed("confirm-email")
    Visitor().open("/accounts/password/reset/").press("main form button", email=address)
    return visitor.open(), ids | {
        "confirmation": confirmation,
        "reset": _mailed("reset/key"),
        "account": str(user.pk),
        "content_type": str(ContentType.objects.get_for_model(User).pk),
    }


def chooser():
    """Has just signed in with a game of their own, and must choose between the two."""
    sign_up(Visitor().open().play(PAIR))
    visitor = sign_in(Visitor().open().play(PAIR, "split"))
    return visitor, NOBODY


def operator():
    _, ids = member()
    visitor = sign_up(Visitor(), "Root")
    User.objects.filter(username="Root").update(is_staff=True, is_superuser=True)
    return visitor, ids


def _mailed(kind):
    return re.search(rf"/{kind}/([^/\s]+)/", mail.outbox[-1].body)[1].replace("%3A", ":")
