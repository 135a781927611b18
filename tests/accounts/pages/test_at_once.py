"""Sign-ins and moves at the same moment, on real gunicorn."""

from collections import Counter
from functools import partial
from threading import Event

import pytest
from bs4 import BeautifulSoup

from game.accounts.models import User
from game.engine.game_types import GameType
from game.records.models import Player, Round
from tests.accounts.pages.books import check_books, counted, personal_rows
from tests.accounts.people import PASSWORD, WIN, sign_in, sign_up, signed_in_as, together
from tests.support.stacking import saves_of
from tests.support.visitor import HTMX, RemoteVisitor

CHIPS = "/play/?game=chips"


def keep_moving(tab, enough, moving=None):
    """Play until there are `enough` moves or the game is gone; list those that were accepted."""
    accepted = []
    while not enough(accepted) and tab.moves:
        move = next(move for move in ("stand", "decline", "deal") if move in tab.moves)
        path, form = tab.form(f"[name=move][value={move}]", bet=5)
        reply = tab.fetch(path, form, HTMX)
        assert reply.status_code == 200
        tab.page = BeautifulSoup(reply.content, "html.parser")
        if tab.moves and "moved on" not in tab.text():
            accepted.append((form["id"], int(form["revision"])))
            moving and moving.set()
    return accepted


def turns(visitor):
    with saves_of(visitor.session_key) as saves:
        return {
            saved.id.hex: saved.revision for saved in (saves.game(GameType.CHIPS), *saves.waiting)
        }


@pytest.mark.long
def test_sign_ins_amid_moves_lose_and_double_nothing(server):
    phone = sign_up(RemoteVisitor(server.url)).open(CHIPS)
    guests = [RemoteVisitor(server.url).open(CHIPS) for _ in range(3)]
    done = []

    def sign_in_soon(tab, form, moving):
        assert moving.wait(60)
        try:
            assert tab.send(*form).response.status_code == 200
        finally:
            done.append(tab)
        return []

    def enough(accepted):
        return len(done) == 2 * len(guests)

    first = keep_moving(phone, lambda accepted: len(accepted) == 3)
    acts = [partial(keep_moving, tab.open(CHIPS), enough) for tab in (phone, phone.tab())]
    for guest in guests:
        moving = Event()
        form = guest.open("/accounts/login/").form("#sign-in", login="Ada", password=PASSWORD)
        acts += [partial(keep_moving, guest.tab().open(CHIPS), enough, moving) for _ in range(2)]
        acts += [partial(sign_in_soon, guest.tab(), form, moving) for _ in range(2)]
    accepted = first + [move for moves in together(*acts) for move in moves]

    saved = turns(phone)
    assert len(saved) == 1 + len(guests)
    assert Counter(accepted) == {
        (game, n): 1 for game, revision in saved.items() for n in range(revision)
    }
    assert [signed_in_as(tab) for tab in done] == ["Ada"] * 6
    assert Player.objects.get().user.username == "Ada"
    check_books(User.objects.get())

    choices = [(tab, tab.open("/accounts/choose/").page.select("[name=keep]")) for tab in done[:4]]
    together(
        *(
            partial(tab.press, "[name=keep]", keep=buttons[n]["value"])
            for n, (tab, buttons) in enumerate(choices)
        )
    )
    assert len(turns(phone)) == 1
    check_books(User.objects.get())


def test_one_guest_signing_in_to_two_accounts_goes_to_one(server):
    for name in ("Ada", "Bob"):
        sign_up(RemoteVisitor(server.url), name)
    guest = RemoteVisitor(server.url).open().play(WIN, "stand")
    tabs = together(*(partial(sign_in, guest.tab(), name) for name in ("Ada", "Bob")))
    assert sorted(tab.open().balance for tab in tabs) == ["100", "110"]
    assert (counted(), Round.objects.count()) == ({"rounds": 1, "wins": 1}, 1)


def test_one_name_asked_for_at_once_goes_to_one(server):
    tries = [(name, f"{PASSWORD} {n}") for n, name in enumerate(("Ada", "ada", "ADA", "Ada"))]
    tabs = together(*(partial(sign_up, RemoteVisitor(server.url), *each) for each in tries))
    assert sorted("taken" in tab.text(".field-error") for tab in tabs) == [False] + [True] * 3
    assert User.objects.count() == 1


def test_an_account_deleted_amid_moves_leaves_nothing(server):
    phone = sign_up(RemoteVisitor(server.url)).open(CHIPS)
    laptop = sign_in(RemoteVisitor(server.url)).open("/accounts/delete/")
    delete = partial(laptop.press, "#delete", password=PASSWORD)
    together(partial(keep_moving, phone, lambda accepted: len(accepted) > 2000), delete)
    assert "is deleted" in laptop.text()
    assert personal_rows() == {}
