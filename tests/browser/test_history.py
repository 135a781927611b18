import csv

import pytest

from game.engine.game_types import GameType
from game.engine.rules import HOME
from game.records import models
from game.records.pages.fair import EXAMPLE
from tests.records.pages.pasts import played, played_dry
from tests.support.browser import DESKTOP, PHONE, violations


def saves(page):
    page.goto("/play/")
    return next(each["value"] for each in page.context.cookies() if each["name"] == "sessionid")


def check(page, path):
    page.goto(path)
    assert violations(page) == [], path
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), path


@pytest.mark.parametrize(("viewport", "scheme"), [(PHONE, "dark"), (DESKTOP, "light")])
def test_every_page_is_accessible_and_fits(new_page, viewport, scheme):
    page = new_page(viewport=viewport, color_scheme=scheme)
    for path in ("/records/", "/fair/?secret=x", f"{EXAMPLE.address}&fingerprint=0"):
        check(page, path)
    key = saves(page)
    dry = played_dry(key, "W" * 200)
    shoe = models.Round.objects.latest("number").shoe_id
    played(key, GameType.POINTS, 20, rules=HOME)
    for path in ("", f"games/{dry.id.hex}/", "shoes/", f"shoes/{shoe}/"):
        check(page, f"/records/{path}")


def test_from_the_records_to_a_proof_without_javascript(new_page):
    page = new_page(java_script_enabled=False, viewport=PHONE)
    phrase = " très  <b>bien</b> & 🂡+%41 "
    played(saves(page), GameType.POINTS, 1, rules=HOME, phrase=phrase)
    page.goto("/records/")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the rounds").click()
    [row] = csv.DictReader(download.value.path().read_text().splitlines())
    for name in ("Points game, Home game", "Check the shoe", "Open the proof to share"):
        page.get_by_role("link", name=name).click()
    page.get_by_label("Fingerprint, if you noted it").fill(row["shoe"])
    page.get_by_role("button", name="Show the order").click()
    assert page.inner_text(".holds") == "This secret gives the fingerprint that you noted."
    assert page.text_content("#shoe-phrase") == phrase
    assert page.get_attribute(".order use", "href")[-2:] == row["hands"][:2]
