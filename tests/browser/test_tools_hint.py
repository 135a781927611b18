import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, move, stack, violations


@pytest.mark.parametrize(
    ("cards", "height"), [("T 9 6 8", 640), ("A 9 A 8", 640), ("A 8 7 9", 560)]
)
def test_the_marked_cell_is_in_sight_on_a_phone(new_page, cards, height):
    page = new_page(viewport=PHONE | {"height": height})
    page.goto("/play/")
    stack(page, cards)
    move(page, "deal")
    page.click("#show-hint")
    expect(page.locator(".hint .current")).to_be_in_viewport(ratio=1)
    assert violations(page) == []


def test_the_tabs_need_no_script(new_page):
    page = new_page(java_script_enabled=False)
    page.goto("/play/hint/")
    expect(page.locator(".hint table:visible")).to_have_class("grid hard")
    page.get_by_role("radio", name="Soft").check()
    expect(page.locator(".hint table:visible")).to_have_class("grid soft")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".hint table:visible")).to_have_class("grid pairs")
