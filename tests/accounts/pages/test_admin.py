import pytest

from game.accounts.models import Session, User
from tests.accounts.pages.books import personal_rows
from tests.accounts.people import PASSWORD, WIN, at, member, signed_in_as
from tests.support.visitor import Visitor

ACCOUNTS = "/admin/accounts/user/"


@pytest.fixture
def operator(db):
    User.objects.create_superuser("Op", password=PASSWORD)
    visitor = Visitor().open("/admin/").press("#sign-in", login="op", password=PASSWORD)
    assert at(visitor) == ACCOUNTS
    return visitor


def page_of(name):
    return f"{ACCOUNTS}{User.objects.get(username=name).pk}"


def test_an_operator_finds_and_deletes_an_account(operator):
    member("Bob").play(WIN, "stand")
    before = personal_rows()
    emile = member("Émile").play(WIN, "stand")
    assert operator.open(f"{ACCOUNTS}?q=éMI").text(".field-username") == "Émile"
    assert "Rounds: 1" in operator.open(f"{page_of('Émile')}/delete/").text()
    operator.press("#content [type=submit]")
    assert personal_rows() == before
    assert signed_in_as(emile) is None


def test_several_accounts_can_be_deleted_at_once(operator):
    before = personal_rows()
    for name in ("Ada", "Bob"):
        member(name).play(WIN, "stand")
    chosen = list(User.objects.filter(is_staff=False).values_list("pk", flat=True))
    operator.open(ACCOUNTS).press("[name=index]", action="delete_selected", _selected_action=chosen)
    operator.press("#content [type=submit]", _selected_action=chosen)
    assert personal_rows() == before


def test_no_page_shows_a_shoe_a_session_or_a_hash(operator):
    shoe = member().play(WIN, "stand").play(WIN).saved.game.shoe
    hidden = [
        shoe.secret,
        shoe.fingerprint,
        "argon2",
        *Session.objects.values_list("pk", flat=True),
    ]
    ada = page_of("Ada")
    for path in (
        "/admin/accounts/",
        ACCOUNTS,
        f"{ada}/change/",
        f"{ada}/delete/",
        f"{ada}/records/",
    ):
        page = operator.open(path).response
        assert page.status_code == 200
        assert [word for word in hidden if word.encode() in page.content] == []
    for path in ("/admin/accounts/session/", "/admin/records/shoe/", "/admin/records/player/"):
        assert operator.open(path).response.status_code == 404
    for probe in ("password__startswith=a", "player__saves__contains=a"):
        assert operator.open(f"{ACCOUNTS}?{probe}").response.status_code == 400


@pytest.mark.parametrize(
    "tail",
    ["?q=%00", "?q=" + "a+" * 3000, "?p=" + "9" * 5000, "?o=junk", "9" * 50 + "/", "%00/delete/"],
    ids=lambda tail: tail[:8],
)
def test_junk_is_no_error(operator, tail):
    assert operator.open(ACCOUNTS + tail).response.status_code == 200


def test_a_player_is_kept_out(db):
    ada = member()
    for path in ("/admin/", ACCOUNTS, f"{page_of('Ada')}/delete/"):
        assert ada.open(path).response.status_code == 403


def test_the_admin_takes_no_password_of_its_own(operator, visitor, settings):
    settings.WRONG_PASSWORDS = 1
    _, form = visitor.open("/admin/login/").form("#sign-in", username="Op", password=PASSWORD)
    assert at(visitor.send("/admin/login/", form)) == "/accounts/login/"
    tries = [visitor.press("#sign-in", login="Op", password="x").response for _ in range(2)]
    assert [response.status_code for response in tries] == [200, 429]
    assert at(operator.open("/admin/password_change/")) == "/accounts/password/change/"
