"""Whatever is pressed twice is done once, and both presses get the first one's answer."""

from datetime import timedelta
from functools import partial

import pytest
from django.db.models import F

from game.accounts.models import Receipt, User
from tests.accounts.people import (
    OTHER_PASSWORD,
    PASSWORD,
    WIN,
    at,
    member,
    sign_in,
    sign_up,
    signed_in_as,
    together,
    twice,
)
from tests.accounts.post import ADDRESS, ask_for_reset, confirmed
from tests.support.visitor import RemoteVisitor, Visitor

NEW = {"password1": OTHER_PASSWORD, "password2": OTHER_PASSWORD}

pytestmark = pytest.mark.django_db


@pytest.fixture(params=[False, True], ids=["first answer dropped", "first cookies taken"])
def double_click(request):
    return partial(twice, took_cookies=request.param)


def said(visitor):
    assert visitor.response.status_code == 200
    return [notice.get_text() for notice in visitor.page.select(".notice")]


def test_sign_up_and_sign_in(double_click):
    phone = Visitor().open().play(WIN, "stand").open("/accounts/signup/")
    double_click(phone, "#sign-up", username="Ada", password1=PASSWORD, password2=PASSWORD)
    assert phone.text().count("Your account is ready") == 1
    laptop = Visitor().open("/accounts/login/")
    assert double_click(laptop, "#sign-in", login="Ada", password=PASSWORD).balance == "110"
    assert "1 other browser" in laptop.open("/accounts/").text()


def test_delete_my_account(double_click):
    ada = double_click(member().open("/accounts/delete/"), "#delete", password=PASSWORD)
    assert said(ada) == ["Your account is deleted, with all that belonged to it."]
    assert ada.open().balance == "100"


def test_change_password(double_click):
    ada = member().open("/accounts/password/change/")
    double_click(ada, "#change", oldpassword=PASSWORD, **NEW)
    assert said(ada) == ["Your password is changed, and every other device is signed out."]
    assert signed_in_as(ada) == "Ada"


@pytest.mark.parametrize("button", ["#sign-out", "#sign-out-everywhere"])
def test_sign_out(double_click, button):
    ada = double_click(member().open("/accounts/"), button)
    assert "You are signed out" in ada.text()
    assert ada.open().balance == "100"


@pytest.mark.parametrize(("name", "word"), [("reset", "are reset"), ("wipe", "is wiped")])
def test_reset_and_wipe(visitor, double_click, name, word):
    visitor.open().play(WIN, "stand").open(f"/records/{name}/")
    assert [word in notice for notice in said(double_click(visitor, f"#{name}"))] == [True]


def test_keep_a_game(double_click):
    member().play(WIN)
    laptop = double_click(sign_in(Visitor().open().play(WIN)), "[name=keep]")
    assert (at(laptop), said(laptop)) == ("/play/", [])


def test_add_resend_confirm_and_remove_an_address(inbox, double_click):
    ada = member().open("/accounts/email/")
    on_its_way = [f"A link to confirm {ADDRESS} is on its way there."]
    double_click(ada, "[name=action_add]", email=ADDRESS, password=PASSWORD)
    assert (said(ada), len(inbox)) == (on_its_way, 1)
    assert (said(double_click(ada, "[name=action_send]")), len(inbox)) == (on_its_way, 2)
    assert said(double_click(ada.open(inbox.link()), "#confirm")) == [f"{ADDRESS} is confirmed."]
    double_click(ada.open("/accounts/email/"), "[name=action_remove]")
    assert said(ada) == [f"{ADDRESS} is removed."]


def test_send_the_link_and_set_the_password(inbox, visitor, double_click):
    confirmed(inbox)
    double_click(visitor.open("/accounts/password/reset/"), "#ask", email=ADDRESS)
    assert len(inbox) == 2
    assert (
        "password is changed" in double_click(visitor.open(inbox.link()), "#change", **NEW).text()
    )
    ask_for_reset(visitor)
    assert len(inbox) == 3


def test_a_refused_form_can_be_sent_again(visitor):
    form = visitor.open("/accounts/login/").form("#sign-in", login="Ada", password=PASSWORD)
    assert "do not match" in visitor.send(*form).text()
    User.objects.create_user("Ada", password=PASSWORD)
    assert signed_in_as(visitor.send(*form)) == "Ada"


def test_an_answer_is_given_to_no_other_site_and_not_for_long(visitor):
    member()
    path, form = visitor.open("/accounts/login/").form("#sign-in", login="Ada", password=PASSWORD)
    visitor.send(path, form)
    assert Visitor().fetch(path, form, {"Sec-Fetch-Site": "cross-site"}).status_code == 403
    Receipt.objects.update(until=F("until") - timedelta(minutes=1))
    assert Visitor().fetch(path, form).status_code == 403


def test_presses_at_the_same_moment(server):
    ada = sign_up(RemoteVisitor(server.url)).open("/accounts/password/change/")
    form = ada.form("#change", oldpassword=PASSWORD, **NEW)
    tabs = together(*(partial(ada.tab().send, *form) for _ in range(4)))
    assert ["password is changed" in tab.text() for tab in tabs] == [True] * 4
    assert len({tab.session_key for tab in tabs}) == 1
    form = tabs[0].open("/accounts/delete/").form("#delete", password=OTHER_PASSWORD)
    tabs = together(*(partial(tab.send, *form) for tab in tabs))
    assert ["is deleted" in tab.text() for tab in tabs] == [True] * 4
