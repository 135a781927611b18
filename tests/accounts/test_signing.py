from io import StringIO

import pytest
from django.core.management import call_command
from django.db import IntegrityError

from config import settings as real_settings
from game.accounts.models import Session, User
from tests.accounts.people import (
    OTHER_PASSWORD,
    PASSWORD,
    WIN,
    at,
    member,
    sign_in,
    sign_up,
    signed_in_as,
)
from tests.support.visitor import Visitor

pytestmark = pytest.mark.django_db


def change_password(visitor, old=PASSWORD, new=OTHER_PASSWORD):
    visitor.open("/accounts/password/change/")
    return visitor.press("#change", oldpassword=old, password1=new, password2=new)


def test_signing_up_needs_only_a_name_and_a_password(visitor, settings):
    settings.PASSWORD_HASHERS = real_settings.PASSWORD_HASHERS
    before = visitor.open().session_key
    assert at(sign_up(visitor)) == "/play/"
    assert visitor.session_key != before
    assert visitor.client.cookies["sessionid"]["max-age"] == 400 * 86400
    assert User.objects.get().password.startswith("argon2$argon2id$")


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Ada", "aDA"),
        ("Ada", " ada "),
        ("Ada", "Ａda"),
        ("Zoë", "ZOE\u0308"),
        ("Straße", "STRASSE"),
    ],
)
def test_names_match_without_regard_to_case(visitor, name, typed):
    member(name)
    assert "taken" in sign_up(visitor, typed, OTHER_PASSWORD).text(".field-error")
    assert signed_in_as(sign_in(visitor, typed)) == name


def test_the_database_itself_refuses_a_name_in_another_case():
    User.objects.create_user("Ωmega")
    with pytest.raises(IntegrityError):
        User.objects.create_user("ωMEGA")


@pytest.mark.parametrize(
    ("password", "cause"),
    [
        ("sh0rt!", "short"),
        ("blackjack", "common"),
        ("83920174655", "numeric"),
        ("lovelace1", "sim"),
    ],
)
def test_a_weak_password_is_refused_with_the_cause(visitor, password, cause):
    assert cause in sign_up(visitor, "Lovelace", password).text(".field-error")
    assert visitor.page.select_one("[name=username]")["value"] == "Lovelace"
    assert not User.objects.exists()


@pytest.mark.parametrize("name", ["", "a b", "<b>", "a\0", "a" * 10_000, "ﬃ" * 60, "\u202eada"])
def test_a_bad_name_is_refused(visitor, name):
    assert sign_up(visitor, name).text("#id_username_error")
    assert not User.objects.exists()


def test_a_wrong_password_and_an_unknown_name_get_one_answer(visitor):
    member()
    said = {sign_in(visitor, name, "wrong").text("[role=alert]") for name in ("Ada", "Nobody")}
    assert said == {"That username and password do not match."}
    assert signed_in_as(visitor) is None


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [("/records/", "/records/")]
    + [
        (junk, "/play/")
        for junk in ("https://example.org/", "//example.org", "/\\example.org", "//[", "records")
    ]
    + [pytest.param("/" + "é" * 5000, "/play/", id="long")],
)
def test_next_leads_only_to_this_site(visitor, wanted, reached):
    member()
    assert at(sign_in(visitor, next=wanted)) == reached


def test_signing_out_leaves_nothing_in_the_browser():
    ada = member().play(WIN, "stand")
    key, token = ada.session_key, ada.client.cookies["csrftoken"].value
    assert signed_in_as(ada.open("/accounts/logout/")) == "Ada"
    assert "signed out" in ada.press("#sign-out").text()
    assert not Session.objects.filter(pk=key).exists()
    left = {name: cookie.value for name, cookie in ada.client.cookies.items() if cookie.value}
    assert list(left) == ["csrftoken"]
    assert left["csrftoken"] != token
    assert ada.open().balance == "100"
    assert sign_in(ada).balance == "110"


def test_signing_out_everywhere_spares_other_accounts():
    phone, bob = member(), member("Bob")
    laptop = sign_in(Visitor()).open("/accounts/")
    assert "1 other browser" in laptop.text()
    laptop.press("#sign-out-everywhere")
    assert list(map(signed_in_as, (phone, laptop, bob))) == [None, None, "Bob"]


def test_a_new_password_signs_the_other_devices_out():
    phone, laptop = member().play(WIN), sign_in(Visitor())
    assert change_password(phone, old="wrong").text(".field-error") == "That is not your password."
    assert "password is changed" in change_password(phone).text()
    assert "nowhere else" in phone.text()
    assert (signed_in_as(phone), signed_in_as(laptop)) == ("Ada", None)
    assert signed_in_as(sign_in(laptop)) is None
    assert "stand" in sign_in(laptop, password=OTHER_PASSWORD).moves


def test_without_mail_no_reset_is_offered(visitor):
    assert "sends no e-mail" in visitor.open("/accounts/signup/").text()
    assert not visitor.page.select("[name=email]")
    assert not visitor.open("/accounts/login/").page.select("a[href*=reset]")
    assert visitor.open("/accounts/password/reset/").response.status_code == 404
    assert "whoever runs the site" in visitor.text()
    sign_up(visitor, email="ada@example.org")
    assert User.objects.get().email == ""


def test_the_operator_sets_a_forgotten_password(visitor, monkeypatch, settings):
    settings.WRONG_PASSWORDS = 1
    ada = member()
    sign_in(visitor, password="forgotten")
    monkeypatch.setattr("getpass.getpass", lambda prompt: OTHER_PASSWORD)
    call_command("changepassword", "ADA", stdout=StringIO())
    assert signed_in_as(ada) is None
    assert signed_in_as(sign_in(visitor, password=OTHER_PASSWORD)) == "Ada"


def test_a_tab_from_before_the_sign_in_changes_nothing_and_recovers(visitor):
    old_tab = visitor.open().play(WIN).form("[value=stand]")
    sign_up(visitor)
    assert visitor.send(*old_tab).response.status_code == 403
    assert visitor.page.select_one("#back")["href"] == "/play/"
    assert visitor.send(*old_tab, htmx=True).response["HX-Refresh"] == "true"
    assert "out of date" in visitor.open().text()
    assert visitor.move("stand").balance == "110"


def test_a_browser_without_cookies_is_told_so(visitor):
    form = visitor.open().form("[value=deal]")
    assert "needs its cookies" in Visitor().send(*form).text()


def test_a_name_pasted_with_invisible_characters_signs_in(visitor):
    member("Ada")
    assert signed_in_as(sign_in(visitor, "\ufeffAda\u200b")) == "Ada"
