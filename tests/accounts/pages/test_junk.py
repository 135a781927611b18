import pytest

from tests.accounts.people import OTHER_PASSWORD, PASSWORD, member
from tests.support.visitor import Visitor, fields

JUNK = ([], "", "\0", "9" * 10_000, "\u202e😀İ\n", "/\r\nSet-Cookie: a=b", ["a", "b"], "{0}%s")
SENSIBLE = {
    "login": "Ada",
    "username": "Bob",
    "email": "bob@example.org",
    "password": PASSWORD,
    "oldpassword": PASSWORD,
    "password1": OTHER_PASSWORD,
    "password2": "never the same, so that the form can be sent again",
}


@pytest.mark.parametrize(
    ("path", "signed_in", "button"),
    [
        ("signup/", False, None),
        ("login/", False, None),
        ("password/reset/", False, None),
        ("password/change/", True, None),
        ("email/", True, "action_add"),
        ("email/", True, "action_send"),
        ("email/", True, "action_remove"),
        ("email/", True, "action_primary"),
        ("logout/", True, None),
    ],
)
@pytest.mark.long
def test_junk_in_any_field_is_no_error(db, settings, path, signed_in, button):
    settings.SENDS_MAIL = True
    ada = member()
    visitor = (ada if signed_in else Visitor()).open(f"/accounts/{path}")
    names = {*fields(visitor.page.select("main form")[-1]), "next"} - {"csrfmiddlewaretoken"}
    for name in sorted(names):
        for junk in JUNK:
            form = {each: SENSIBLE.get(each, "") for each in names} | {
                name: junk,
                button or "x": "",
            }
            form["csrfmiddlewaretoken"] = visitor.client.cookies["csrftoken"].value
            asked = visitor.client.get(visitor.path, {name: junk})
            sent = visitor.client.post(visitor.path, form)
            assert {asked.status_code, sent.status_code} <= {200, 302, 429}, (name, junk)
