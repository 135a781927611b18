import re

import pytest
from playwright.sync_api import expect

from game.accounts.models import User
from tests.accounts.pages.books import personal_rows
from tests.accounts.people import LOSS, PAIR, PASSWORD, WIN, member, sign_up
from tests.support.browser import PHONE, move, stack, violations
from tests.support.visitor import RemoteVisitor


def play(page, cards, *moves):
    stack(page, cards)
    move(page, "deal", *moves)


def sign_in(page, name="Ada"):
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    page.wait_for_url(lambda url: "/login/" not in url)


def records(page):
    page.goto("/records/")
    return page.text_content("main")


def test_the_whole_story_on_two_devices(new_page):
    phone, laptop = new_page(viewport=PHONE), new_page()
    phone.goto("/play/")
    play(phone, WIN, "stand")

    phone.get_by_role("button", name="You").click()
    phone.get_by_role("link", name="Sign in").click()
    phone.get_by_role("link", name="Sign up").click()
    phone.get_by_label("Username").fill("Ada")
    phone.get_by_label("Password", exact=True).fill(PASSWORD)
    phone.get_by_label("Password again").fill(PASSWORD)
    phone.get_by_role("button", name="Sign up").click()
    phone.wait_for_url("**/play/")
    expect(phone.locator("#balance")).to_have_text("110")
    play(phone, PAIR, "split")

    laptop.goto("/accounts/login/")
    sign_in(laptop, "ada")
    assert laptop.inner_text(".hands") == phone.inner_text(".hands")
    move(laptop, "stand", "stand")
    expect(laptop.locator("#balance")).to_have_text("130")

    move(phone, "hit")
    expect(phone.locator("#table")).to_contain_text("had moved on")
    expect(phone.locator("#balance")).to_have_text("130")
    assert records(phone) == records(laptop)
    assert "130" in records(phone)

    phone.goto("/accounts/")
    phone.get_by_role("button", name="Sign out", exact=True).click()
    expect(phone.locator(".notice")).to_contain_text("signed out")
    assert {cookie["name"] for cookie in phone.context.cookies()} - {"zone"} == {"csrftoken"}
    stored = phone.evaluate("({...localStorage, ...sessionStorage})")
    assert stored == {"htmx-current-path-for-history": "/play/"}
    phone.go_back()
    expect(phone.get_by_role("heading", level=1)).to_have_text("Sign in")
    assert "130" not in records(phone)

    laptop.get_by_role("button", name="You").click()
    laptop.get_by_role("link", name="Account", exact=True).click()
    laptop.get_by_role("link", name="Delete account").click()
    laptop.get_by_label("Your password").fill(PASSWORD)
    laptop.get_by_role("button", name="Delete my account").click()
    expect(laptop.locator(".notice")).to_contain_text("deleted")
    assert personal_rows() == {}


def test_a_table_left_open_in_another_tab_recovers(page):
    member()
    page.goto("/play/")
    play(page, WIN)
    tab = page.context.new_page()
    tab.goto("/accounts/login/")
    sign_in(tab)
    page.bring_to_front()
    with page.expect_navigation():
        page.click("[value=stand]")
    expect(page.locator("#table")).to_contain_text("out of date")
    move(page, "stand")
    expect(page.locator("#balance")).to_have_text("110")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_page_is_accessible_and_fits_a_phone(new_page, scheme):
    member().play(PAIR, "split")
    page = new_page(viewport=PHONE, color_scheme=scheme)

    def check(*paths):
        for path in paths or [None]:
            path and page.goto(path)
            assert violations(page) == [], page.url
            assert page.evaluate("document.documentElement.scrollWidth") <= 360, page.url

    check("/privacy/", "/records/wipe/", "/accounts/signup/")
    page.get_by_label("Username").fill("a b")
    page.get_by_label("Password", exact=True).fill("1234")
    page.get_by_label("Password again").fill("4321")
    page.get_by_role("button", name="Sign up").click()
    expect(page.locator("[aria-invalid=true]")).to_have_count(2)
    check()
    page.goto("/play/")
    play(page, LOSS)
    check("/accounts/login/")
    sign_in(page)
    expect(page.locator(".candidate")).to_have_count(2)
    check()
    check("/accounts/", "/accounts/password/change/", "/accounts/delete/")


def test_the_admin_works_under_the_content_security_policy(page):
    member().play(WIN, "stand")
    User.objects.create_superuser("Op", password=PASSWORD)
    missing = []
    page.on("response", lambda reply: reply.status >= 400 and missing.append(reply.url))
    page.goto("/admin/")
    sign_in(page, "Op")
    page.fill("#searchbar", "ada")
    page.keyboard.press("Enter")
    page.wait_for_url(re.compile("q=ada"))
    page.get_by_role("link", name="Ada").click()
    page.get_by_role("link", name="Delete").click()
    page.get_by_role("button", name="Yes, I’m sure").click()
    expect(page.locator(".messagelist")).to_contain_text("deleted")
    assert [user.username for user in User.objects.all()] == ["Op"]
    assert [url for url in missing if "favicon" not in url] == []


def test_a_table_in_mid_hand_is_told_that_it_was_signed_out(page, server):
    laptop = sign_up(RemoteVisitor(server.url))
    page.set_viewport_size(PHONE)
    page.goto("/accounts/login/")
    sign_in(page)
    play(page, WIN)
    laptop.open("/accounts/").press("#sign-out-everywhere")
    page.click("button[name=move][value=stand]")
    expect(page.get_by_role("heading", level=1)).to_have_text("You were signed out")
    assert violations(page) == []
    sign_in(page)
    move(page, "stand")
    expect(page.locator("#balance")).to_have_text("110")
