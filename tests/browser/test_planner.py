import re

from playwright.sync_api import expect

from tests.support.browser import PHONE, printed_pages, violations


def is_sound(page):
    fits = page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    return fits and violations(page) == []


def test_a_trip_a_ramp_and_the_indices_on_a_phone(new_page):
    page = new_page(viewport=PHONE)
    page.goto("/bankroll/")
    page.get_by_label("Your bet").fill("lots")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("not a number")
    expect(page.get_by_label("Your bet")).to_have_attribute("aria-invalid", "true")

    page.get_by_label("Your bet").fill("$25")
    page.keyboard.press("Enter")
    expect(page.locator(".edge")).to_contain_text("210 rounds at 25")
    expect(page.locator(".edge")).to_be_in_viewport()
    expect(page).to_have_url(
        re.compile(r"\?rules=standard&bet=%2425&bankroll=300&hours=3&players=5$")
    )
    assert is_sound(page)

    page.get_by_text("If you count cards").click()
    page.get_by_label("Bet ramp").fill("1,2,4,6,8")
    page.get_by_role("button", name="Work it out").click()
    expect(page.locator(".edge")).to_contain_text("Win per hour", timeout=15_000)
    assert is_sound(page)

    page.locator(".edge").get_by_role("link", name="index").click()
    page.locator('.grid a[href*="hard-12-3"]').click()
    expect(page.locator("#play h2")).to_have_text("Hard 12 against a 3")
    expect(page.locator("#play .graph")).to_be_in_viewport()
    assert is_sound(page)
    assert printed_pages(page, format="Letter") == 1


def test_a_spread_is_priced_and_taken_to_the_shoe_test(new_page):
    page = new_page(viewport=PHONE)
    page.goto("/bankroll/")
    with page.expect_response("**/indices/?rules=standard&format=json") as head_start:
        page.get_by_text("If you count cards").click()
    assert head_start.value.ok
    page.get_by_label("Bet ramp").fill("$10-$80")
    page.get_by_label("When to play").select_option(label="Sit out below +2")
    page.get_by_label("Shoe dealt").fill("80%")
    page.get_by_role("button", name="Work it out").click()
    expect(page.locator("#understood")).to_contain_text("1 to 8, with 80%", timeout=15_000)
    expect(page.get_by_label("When to play")).to_have_value("2")
    assert is_sound(page)

    page.get_by_role("link", name="Take the shoe test").click()
    expect(page.locator("#sits-out")).to_be_in_viewport()
    assert is_sound(page)
    page.get_by_role("button", name="Begin the test").click()
    expect(page.locator("#ramp")).to_contain_text("bet 5, 5, 10,")
