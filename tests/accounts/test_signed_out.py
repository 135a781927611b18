"""A device that was signed out from elsewhere is told, and nothing is done."""

from urllib.parse import urlencode

import pytest
from django.contrib.auth import get_user
from django.http import HttpRequest

from game.accounts.models import User
from game.accounts.sessions import SessionStore, end_sessions
from game.accounts.signed_out import COOKIE, SignedOutError
from game.saves.storage import open_saves
from tests.accounts.pages.books import personal_rows
from tests.accounts.people import OTHER_PASSWORD, PASSWORD, WIN, at, member, sign_in
from tests.support.visitor import HTMX, Visitor

TOLD = "You were signed out"

pytestmark = pytest.mark.django_db


def everywhere(laptop):
    laptop.open("/accounts/").press("#sign-out-everywhere")


def new_password(laptop):
    laptop.open("/accounts/password/change/").press(
        "#change", oldpassword=PASSWORD, password1=OTHER_PASSWORD, password2=OTHER_PASSWORD
    )


def deletion(laptop):
    laptop.open("/accounts/delete/").press("#delete", password=PASSWORD)


@pytest.mark.parametrize("cause", [everywhere, new_password, deletion])
def test_every_move_page_and_download_says_so(cause):
    phone = member().play(WIN, "stand").play(WIN)
    stand, reset = phone.form("[value=stand]"), phone.open("/records/reset/").form("#reset")
    cause(sign_in(Visitor()))
    phone.open("/accounts/login/")
    before = personal_rows()
    assert phone.fetch(*stand, HTMX)["HX-Redirect"] == "/accounts/login/"
    for form in (stand, reset):
        assert phone.send(*form).text("h1") == TOLD
    pages = "play records records/reset records/wipe review practice accounts"
    for path in (
        *(f"/{page}/" for page in pages.split()),
        "/records/export.json",
        "/records/rounds.csv",
    ):
        assert phone.open(path).text("h1") == TOLD, path
    assert personal_rows() == before
    assert at(phone.open("/guide/")) == "/guide/"


@pytest.mark.parametrize(
    ("path", "headers", "back"),
    [
        ("/records/?page=2", {}, "/records/?page=2"),
        ("/records/export.json", {"Referer": "http://testserver/records/"}, "/records/"),
        ("/records/export.json", {"Referer": "http://elsewhere.example/records/"}, None),
        ("/records/export.json", {"Referer": "http://["}, None),
    ],
)
def test_signing_in_again_leads_back_to_the_page(path, headers, back):
    phone = member()
    everywhere(sign_in(Visitor()))
    field = phone.open(phone.client.get(path, headers=headers).url).page.select_one("[name=next]")
    assert (field and field["value"]) == back


def test_the_hand_is_waiting_after_signing_in_again():
    phone = member().play(WIN)
    everywhere(sign_in(Visitor()))
    assert (
        phone.open().press("#sign-in", login="Ada", password=PASSWORD).move("stand").balance
        == "110"
    )


def test_it_can_choose_to_be_a_guest_and_its_old_forms_stay_dead():
    phone = member()
    reset = phone.open("/records/reset/").form("#reset")
    deletion(sign_in(Visitor()))
    assert phone.open().press("#as-guest").play(WIN, "stand").balance == "110"
    assert "out of date" in phone.send(*reset).text()
    assert phone.open().balance == "110"


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [
        ("/practice/?rules=tough&decks=2", "/practice/?rules=tough&decks=2"),
        ("/accounts/email/", "/play/"),
        ("//elsewhere.example/", "/play/"),
        ("/\\elsewhere.example/", "/play/"),
        ("https://elsewhere.example/", "/play/"),
        ("account_logout", "/play/"),
        ("", "/play/"),
    ],
)
def test_a_guest_goes_on_to_the_link_that_they_came_by(visitor, wanted, reached):
    phone, page = member(), f"/accounts/login/?{urlencode({'next': wanted})}"
    everywhere(sign_in(Visitor()))
    phone.open(page).press("#sign-in", login="Ada", password="a wrong guess")
    assert phone.client.post(*phone.form("#as-guest")).url == reached
    link = visitor.open(page).page.find("a", string="play as a guest")["href"]
    assert visitor.client.get(link).url == reached


def test_a_browser_signed_in_by_an_earlier_release_is_told_too():
    phone = member()
    del phone.client.cookies["signed_in"]
    phone.open()
    everywhere(sign_in(Visitor()))
    assert phone.open().text("h1") == TOLD


def test_a_sign_out_while_a_request_waits_for_its_lock_stops_it():
    request = HttpRequest()
    request.session = SessionStore(member().session_key)
    request.COOKIES[COOKIE] = "yes"
    request.user = get_user(request)
    end_sessions(User.objects.get().pk)
    with pytest.raises(SignedOutError), open_saves(request):
        pass
