"""Where Safari differs from Chromium, as far as Chromium can show it."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, move, needs_chromium, stack

STYLESHEETS = sorted((Path(__file__).parents[2] / "static" / "css").rglob("*.css"))


def without_popovers(route):
    reply = route.fetch()
    text = reply.text().replace("not selector(:popover-open)", "selector(a)")
    route.fulfill(response=reply, body=re.sub(r" popover(?=[ >])", "", text))


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP, {"width": 844, "height": 390}])
def test_the_table_needs_no_popovers(new_page, viewport):
    needs_chromium("pass a form on through the test")
    page = new_page(viewport=viewport)
    page.route(re.compile(r"\.css$|/play/$"), without_popovers)
    page.goto("/play/")
    stack(page, "T 9 9 9")
    expect(page.locator("[popover]")).to_have_count(0)
    expect(page.locator("[popovertarget]:visible")).to_have_count(0)
    assert page.locator(".felt").bounding_box()["height"] > viewport["height"] / 2
    assert page.evaluate("document.documentElement.scrollWidth") == viewport["width"]
    expect(page.get_by_role("link", name="Records", exact=True)).to_be_in_viewport()
    move(page, "deal", "stand")
    expect(page.locator("#balance")).to_have_text("110")
    page.get_by_role("link", name="Change rules").click()
    expect(page.locator("h1")).to_have_text("Choose your rules")


def test_no_underline_is_written_in_the_shorthand_that_safari_drops():
    written = {
        value
        for sheet in STYLESHEETS
        for value in re.findall(r"text-decoration: ([^;]+);", sheet.read_text(encoding="utf-8"))
    }
    assert {"underline"} <= written <= {"none", "underline", "line-through"}
