"""Against a real SMTP server on loopback."""

import re

import pytest

from game.accounts.models import User
from tests.accounts.people import OTHER_PASSWORD, PASSWORD, member, sign_in, sign_up, signed_in_as
from tests.accounts.post import ADDRESS, SITE, ask_for_reset, confirmed, give_address, set_password
from tests.support.server import Server, database_url
from tests.support.visitor import RemoteVisitor, Visitor


@pytest.mark.long
def test_a_server_set_up_by_its_environment_confirms_and_resets(transactional_db, inbox, settings):
    mail_url = f"smtp://127.0.0.1:{settings.EMAIL_PORT}"
    with Server(1, DATABASE_URL=database_url(), UPCARD_MAIL_URL=mail_url, UPCARD_URL=SITE) as site:
        phone, laptop = RemoteVisitor(site.url), RemoteVisitor(site.url)
        assert "on its way" in sign_up(phone, email=" Ada@Example.org ").text()
        assert "is confirmed" in phone.open(inbox.link()).press("#confirm").text()
        assert laptop.open("/accounts/login/").page.select("a[href*=reset]")
        ask_for_reset(laptop, "ADA@example.org")
        assert "password is changed" in set_password(laptop, inbox.wait_for(2).link()).text()
        assert signed_in_as(sign_in(laptop, password=OTHER_PASSWORD)) == "Ada"
        assert signed_in_as(phone) is None
        assert "does not work" in laptop.open(inbox.link()).text()
    assert [(mail["From"], mail["To"]) for mail in inbox] == [
        ("Upcard <upcard@cards.example.org>", ADDRESS)
    ] * 2


def test_the_address_stays_optional(inbox):
    member()
    assert inbox == []


def test_links_ignore_the_host_header(inbox, visitor):
    visitor.client.defaults["HTTP_HOST"] = "elsewhere.example"
    sign_up(visitor, email=ADDRESS).open(inbox.link()).press("#confirm")
    ask_for_reset(visitor)
    assert inbox.link().startswith("/accounts/password/reset/key/")
    assert ["elsewhere" in mail.as_string() for mail in inbox] == [False, False]


def test_unknown_and_unconfirmed_addresses_get_the_same_page_and_no_mail(inbox, visitor):
    confirmed(inbox)
    member("Bob", email="bob@example.org")
    inbox.clear()
    addresses = (ADDRESS, "bob@example.org", "nobody@example.org")
    assert len({ask_for_reset(visitor, address).text() for address in addresses}) == 1
    assert [mail["To"] for mail in inbox] == [ADDRESS]


def test_an_address_belongs_to_whoever_confirms_it(inbox, visitor):
    squatter = member("Bob", email=ADDRESS)
    squatters_link = inbox.link()
    confirmed(inbox)
    assert "belongs to another account" in squatter.open(squatters_link).text()
    ask_for_reset(visitor)
    assert '"Ada"' in inbox[-1].get_content()
    assert len(inbox) == 3


@pytest.mark.parametrize("typed", [ADDRESS, f" {ADDRESS.upper()}\u200b "])
def test_an_address_signs_in_whoever_confirmed_it(inbox, visitor, typed):
    member("Bob", email=ADDRESS)
    confirmed(inbox)
    assert signed_in_as(sign_in(visitor, typed)) == "Ada"


def test_the_longest_address_signs_in_too(inbox, visitor):
    address = f"{'a' * 64}@{'.'.join(['b' * 61] * 3)}.org"
    member(email=address).open(inbox.link()).press("#confirm")
    assert signed_in_as(sign_in(visitor, address)) == "Ada"


def test_a_name_that_looks_like_an_address_stays_its_owners(inbox, visitor):
    member(ADDRESS)
    confirmed(inbox)
    assert signed_in_as(sign_in(visitor, ADDRESS)) == ADDRESS


def test_neither_a_refusal_nor_a_limit_shows_which_address_has_an_account(inbox, visitor, settings):
    settings.WRONG_PASSWORDS = 1
    confirmed(inbox)
    member("Bob", email="bob@example.org")
    sign_in(visitor, "Ada", OTHER_PASSWORD)
    tries = {ADDRESS: OTHER_PASSWORD, "bob@example.org": PASSWORD, "nobody@example.org": PASSWORD}
    (first,) = {sign_in(visitor, *each).text() for each in tries.items()}
    (second,) = {sign_in(visitor, address.upper()).text() for address in tries}
    assert "only once it is confirmed" in first
    assert "Too many wrong passwords" in second
    set_password(ask_for_reset(visitor), inbox.link())
    assert signed_in_as(sign_in(visitor, ADDRESS, OTHER_PASSWORD)) == "Ada"


def test_a_used_confirmation_link_says_so(inbox):
    assert "used already" in confirmed(inbox).open(inbox.link()).text()


def test_another_accounts_links_sign_nobody_out(inbox, visitor):
    member(email=ADDRESS)
    bob = member("Bob")
    assert "for the account Ada" in bob.open(inbox.link()).text()
    assert signed_in_as(bob) == "Bob"
    assert "is confirmed" in bob.open(inbox.link()).press("#confirm").text()
    ask_for_reset(visitor)
    assert "password is changed" in set_password(bob, inbox.link()).text()
    assert signed_in_as(bob) == "Bob"


@pytest.mark.parametrize(("step", "code"), [("RCPT", "550"), ("DATA", "451")])
def test_a_refusing_mail_server_gives_no_address_away(inbox, visitor, caplog, step, code):
    ada = confirmed(inbox)
    inbox.refusing = step
    caplog.set_level("ERROR")
    caplog.clear()
    pages = {ask_for_reset(visitor, each).text() for each in (ADDRESS, "nobody@example.org")}
    assert len(pages) == 1
    assert "could not be sent" not in pages.pop()
    said = give_address(ada, "new@example.org").text()
    assert "could not be sent" in said
    assert not re.search("was sent|on its way|follow the link", said, re.IGNORECASE)
    assert [code in line and "@" not in line for line in caplog.messages] == [True, True]


def test_changing_the_address_takes_the_password_and_a_confirmation(inbox, visitor):
    ada = confirmed(inbox)
    assert "not your password" in give_address(ada, "new@example.org", "wrong").text()
    assert "not confirmed yet" in give_address(ada, "new@example.org").text()
    assert User.objects.get().email == ADDRESS
    ada.open(inbox.link()).press("#confirm")
    assert [each.email for each in User.objects.get().emailaddress_set.all()] == ["new@example.org"]
    ada.open("/accounts/email/").press("[name=action_remove]")
    assert User.objects.get().email == ""
    inbox.clear()
    ask_for_reset(visitor, "new@example.org")
    assert inbox == []


def test_a_mail_server_that_fails_does_not_undo_a_sign_up(inbox, visitor):
    inbox.refusing = "DATA"
    assert "could not be sent" in sign_up(visitor, email=ADDRESS).text()
    inbox.refusing = ""
    assert "on its way" in visitor.open("/accounts/email/").press("[name=action_send]").text()
    assert len(inbox) == 1


def test_nobody_can_be_flooded_with_mail(inbox, visitor, settings):
    settings.MAILS_PER_RECIPIENT = 2
    ada = member(email=ADDRESS).open("/accounts/email/").press("[name=action_send]")
    assert "Try again in 60 minutes" in ada.press("[name=action_send]").text()
    ada.open(inbox.link()).press("#confirm")
    assert [ask_for_reset(visitor).response.status_code for _ in range(3)] == [200, 200, 429]
    assert len(inbox) == 4


@pytest.mark.parametrize(
    "address", ["ada", "a@b.org\nBcc: c@d.org", "a\0@b.org", "a" * 300 + "@example.org"]
)
def test_a_bad_address_is_refused(inbox, address):
    assert sign_up(Visitor(), email=address).text("#id_email_error")
    assert give_address(member(), address).text("#id_email_error")
    assert inbox == []


@pytest.mark.parametrize(
    "path",
    [
        "confirm-email/junk/",
        "confirm-email/é:é:é/",
        "password/reset/key/1-junk/",
        "password/reset/key/1-set-password/",
        "password/reset/key/zzzzzzzzzzzzz-a-%00/",
        f"password/reset/key/{'z' * 500}-{'9' * 500}/",
    ],
    ids=lambda path: path[:40],
)
def test_a_broken_link_says_so(inbox, path):
    assert "does not work" in member().open(f"/accounts/{path}").text()
