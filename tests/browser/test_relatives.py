"""From a casino's sign or a relative's name to its felt and its pocket card."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_felt import SMALL, covered, in_view
from tests.browser.test_table import sit
from tests.support.browser import PHONE, move, printed_pages, violations

pytestmark = pytest.mark.long

LETTERING = {
    "spanish": ("No 10s", "Your 21 always wins", "Double late, and rescue"),
    "free-bet": ("Dealer’s 22 pushes", "Free doubles on hard 9–11"),
}


@pytest.mark.parametrize("scripts", [True, False])
def test_a_pasted_sign_becomes_the_table_and_the_card(new_page, scripts):
    page = new_page(viewport=PHONE, java_script_enabled=scripts)
    page.goto("/strategy/")
    page.click("#rules-named")
    page.get_by_text("Paste a sign").click()
    page.fill("#sign", "BLACKJACK PAYS 6 TO 5\nDealer hits soft 17\n8 decks")
    page.click("#read-sign")
    page.wait_for_url("**/rules/sign/**")
    page.get_by_label("Surrender", exact=True).select_option("yes")
    page.click("#use-rules")
    page.wait_for_url("**/strategy/**")
    page.get_by_role("link", name="Pocket card").click()
    expect(page.locator(".face").first).to_contain_text("8 decks")
    expect(page.locator(".face .surrender").first).to_be_visible()
    page.goto("/play/?game=chips")
    expect(page.locator(".lettering")).to_contain_text("6 to 5", ignore_case=True)


@pytest.mark.parametrize(("width", "height"), SMALL)
@pytest.mark.parametrize("game", LETTERING)
def test_the_felt_states_a_relatives_rules_clear_of_the_cards(new_page, game, width, height):
    page = new_page(viewport={"width": width, "height": height})
    move(sit(page, "5 9 6 K 3", f"/play/?rules={game}"), "deal")
    in_view(page, *LETTERING[game])
    assert covered(page, ".short-rules span, .message") == []
    move(page, "double")
    assert covered(page, ".free, .message") == []


@pytest.mark.parametrize("game", LETTERING)
def test_a_relatives_chart_and_cards_fit_a_phone_and_the_paper(new_page, game):
    page = new_page(viewport=PHONE)
    for path in ("/strategy/", "/strategy/card/"):
        page.goto(f"{path}?rules={game}")
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
        assert violations(page) == []
        assert [printed_pages(page, format=paper) for paper in ("A4", "Letter")] == [1, 1], path
    page.emulate_media(media="print")
    spilt = "faces => faces.map(face => face.scrollHeight - face.clientHeight)"
    assert page.locator(".face").evaluate_all(spilt) == [0, 0, 0, 0]
