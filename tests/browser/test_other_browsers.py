"""Where Safari differs from Chromium, as far as Chromium can show it."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    CLIPPED_LABELS,
    DESKTOP,
    PHONE,
    SMALL_FIELDS,
    move,
    needs_chromium,
    stack,
)
from tests.table.test_home import MAIN_PAGES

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


def test_share_needs_no_popovers_and_no_clipboard(page):
    needs_chromium("pass a form on through the test")
    page.route(re.compile(r"\.css$|/play/$"), without_popovers)
    page.add_init_script("delete Navigator.prototype.clipboard; delete Navigator.prototype.share")
    page.goto("/play/")
    stack(page, "T 9 9 9", rounds=19)
    move(page, "deal", "stand")
    expect(page.locator("#shared")).to_be_hidden()
    page.click("#share")
    expect(page.locator("#shared")).to_be_in_viewport()
    page.get_by_role("dialog").get_by_text("Close").click()
    expect(page.locator("#shared")).to_be_hidden()


def test_print_shows_in_a_browser_that_cannot_say_whether_scripts_run(page):
    def unknown(route):
        route.fulfill(content_type="text/css", body=route.fetch().text().replace("scripting", "x"))

    page.route("**/*.css", unknown)
    page.add_init_script("printed = 0; print = () => printed++")
    for path in "/strategy/", "/strategy/card/", "/indices/", "/guide/score-sheet/":
        page.goto(path)
        page.click("[data-print]")
        assert page.evaluate("printed") == 1, path


def test_no_field_makes_an_iphone_zoom_and_no_chart_clips_a_label(page):
    found = {}
    for path in (
        *MAIN_PAGES.split(),
        "/guide/strategy/?rules=home",
        "/play/hint/",
        "/practice/chart/",
    ):
        page.goto(path)
        for viewport in PHONE, DESKTOP:
            page.set_viewport_size(viewport)
            if faults := page.evaluate(SMALL_FIELDS) + page.evaluate(CLIPPED_LABELS):
                found[path, viewport["width"]] = faults
    assert found == {}


def test_no_underline_is_written_in_the_shorthand_that_safari_drops():
    written = {
        value
        for sheet in STYLESHEETS
        for value in re.findall(r"text-decoration: ([^;]+);", sheet.read_text(encoding="utf-8"))
    }
    assert {"underline"} <= written <= {"none", "underline", "line-through"}
