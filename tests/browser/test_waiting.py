"""What a browser does by itself: wait for heavy work, double-click, and go Back."""

import pytest
from playwright.sync_api import expect

from tests.accounts.people import PASSWORD, WIN, sign_up
from tests.advice.workers import places_left
from tests.browser.test_accounts import play, sign_in
from tests.support.browser import PHONE, chromium, devtools, violations
from tests.support.visitor import HTMX, RemoteVisitor


def busy_once(page, pattern, answer):
    """The site's own answer when it is busy, in place of the first real one."""
    headers = {name: answer[name] for name in ("Refresh", "Retry-After", "Content-Type")}
    reply = {"status": answer.status_code, "headers": headers, "body": answer.content}
    page.route(pattern, lambda route: route.fulfill(**reply), times=1)


@pytest.fixture
def busy_answer(client):
    def ask(**headers):
        with places_left():
            return client.get("/bankroll/?bet=10&bankroll=500&hours=2", headers=headers)

    return ask


def test_the_page_fills_in_without_javascript(new_page, busy_answer):
    page = new_page(java_script_enabled=False, viewport=PHONE)
    busy_once(page, "**/strategy/*", busy_answer())
    assert page.goto("/strategy/?rules=home").status == 202
    expect(page.locator("table").first).to_be_visible(timeout=15_000)


def test_the_page_is_accessible(page, busy_answer):
    answer = busy_answer()
    answer["Refresh"] = 600
    busy_once(page, "**/strategy/", answer)
    page.goto("/strategy/")
    expect(page.get_by_role("heading", level=1)).to_have_text("Working it out")
    assert violations(page) == []


def test_a_part_of_a_page_fills_in_too(new_page, busy_answer):
    page = new_page(service_workers="block")
    page.goto("/bankroll/")
    busy_once(page, "**/bankroll/?*", busy_answer(**HTMX))
    page.fill("[name=bankroll]", "777")
    page.click("#work-it-out")
    expect(page.locator(".trouble")).to_have_text("Working it out…")
    page.wait_for_url("**bankroll=777*")
    expect(page.locator(".trouble")).to_have_count(0)


def test_a_double_click_on_a_slow_line_deletes_once_and_says_so(page, server):
    sign_up(RemoteVisitor(server.url))
    page.goto("/accounts/login/")
    sign_in(page)
    page.goto("/accounts/delete/")
    page.get_by_label("Your password").fill(PASSWORD)
    line = {"offline": False, "latency": 250, "downloadThroughput": -1, "uploadThroughput": -1}
    devtools(page).send("Network.emulateNetworkConditions", line)
    sent = []
    page.on("request", lambda request: request.method == "POST" and sent.append(request))
    page.eval_on_selector(
        "#delete", "it => [0, 150].forEach(ms => setTimeout(() => it.click(), ms))"
    )
    expect(page.locator(".notice")).to_contain_text("Your account is deleted")
    assert len(sent) == 2


def test_back_after_signing_out_shows_nothing_of_the_account(browser, server):
    """Playwright turns the back/forward cache off, and people's browsers have it on."""
    sign_up(RemoteVisitor(server.url))
    with chromium(
        browser.browser_type, ignore_default_args=["--disable-back-forward-cache"]
    ) as caching:
        page = caching.new_page(base_url=server.url, reduced_motion="reduce")
        page.goto("/accounts/login/")
        sign_in(page)
        play(page, WIN, "stand")
        for path in ("/records/", "/"):
            page.goto(path)
            expect(page.locator("main")).to_contain_text("110")
        page.goto("/accounts/")
        page.click("#sign-out")
        expect(page.locator(".notice")).to_contain_text("signed out")
        for path in ("/accounts/login/*/accounts/", f":{server.port}/", "/records/"):
            page.evaluate("history.back()")
            page.wait_for_url(f"**{path}", wait_until="commit")
            expect(page.locator("header")).to_contain_text("Sign in")
            expect(page.locator("main")).not_to_contain_text("110")
