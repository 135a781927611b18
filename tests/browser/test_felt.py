"""The cards are the picture: nothing covers them, on any screen."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_table import boxes, sit
from tests.support.browser import OUT_OF_REACH, devtools, move, settled, stack
from tests.table.test_home import MAIN_PAGES

ODD = "/play/?peek=no&charlie=6&double=10-11"
ODD_RULES = "6-Card Charlie wins", "No peek", "Double on 10–11 only"
SMALL = [(360, 560), (640, 320), (844, 390), (1366, 657)]


def covered(page, by):
    def overlap(one, other, edge, size):
        return (
            min(one[edge] + one[size], other[edge] + other[size]) - max(one[edge], other[edge]) > 1
        )

    cards = [box for box in boxes(page, ".hand .card") if box]
    assert len(cards) >= 4
    return [
        (card, box)
        for card in cards
        for box in filter(None, boxes(page, by))
        if overlap(card, box, "x", "width") and overlap(card, box, "y", "height")
    ]


def in_view(page, *rules):
    for rule in rules:
        expect(page.locator(".short-rules").get_by_text(rule)).to_be_in_viewport(ratio=1)


def test_on_a_phone_two_large_cards_lie_side_by_side_and_stay_put(new_page):
    page = sit(new_page(viewport={"width": 390, "height": 844}), "2 9 3 9 2 2 2")
    move(page, "deal")
    first, second = dealt = boxes(page, ".hands .card")
    assert first["width"] >= 76 * 4 / 3
    assert first["x"] + first["width"] <= second["x"]
    move(page, "hit", "hit", "hit")
    *held, last = boxes(page, ".hands .card")
    assert (held[:2], last["x"] + last["width"] <= 390) == (dealt, True)


@pytest.mark.parametrize(("width", "height"), SMALL)
def test_the_rules_stay_in_view_and_no_note_covers_a_card(new_page, width, height):
    page = sit(new_page(viewport={"width": width, "height": height}), path=ODD)
    page.click("#more")
    with page.expect_response("**/preferences/"):
        page.select_option("#counting", "ask")
    page.keyboard.press("Escape")
    stack(page, "T 6 3 9 2 T", rounds=3)
    move(page, "deal")
    in_view(page, *ODD_RULES)
    assert covered(page, ".short-rules span, .message") == []
    page.click("#show-hint")
    expect(page.locator(".aid .verdict").first).to_be_in_viewport()
    assert covered(page, ".aid") == []
    page.keyboard.press("Escape")
    for _ in range(2):
        move(page, "hit")
        expect(page.locator(".remark.wrong")).to_be_visible()
        assert covered(page, ".remark") == []
    expect(page.locator("#count")).to_be_visible()


@pytest.mark.parametrize(("width", "height"), SMALL[:2])
def test_the_rules_stay_in_view_beside_a_note(new_page, width, height):
    page = new_page(viewport={"width": width, "height": height})
    page.goto("/practice/?cards=9S,TD,7H,5C&move=double")
    expect(page.locator(".answer")).to_be_visible()
    in_view(page, "Blackjack wins 1.5×", "Dealer stands on soft 17")
    move(sit(page, "T 6 3 9 2 T", ODD), "deal")
    for _ in range(2):
        move(page, "hit")
        expect(page.locator(".remark.wrong")).to_be_visible()
        in_view(page, *ODD_RULES, "Blackjack wins 1.5×", "Dealer stands on soft 17")
    expect(page.get_by_text("You bust with 25").first).to_be_visible()


@pytest.mark.parametrize("game", ["points", "chips"])
def test_on_its_side_a_small_phone_has_every_control_in_reach(new_page, game):
    page = sit(new_page(viewport={"width": 640, "height": 320}), path=f"/play/?game={game}")
    assert page.evaluate(OUT_OF_REACH) == []
    if game == "points":
        stack(page, "8 6 8 9")
        move(page, "deal")
        assert page.evaluate(OUT_OF_REACH) == []


@pytest.mark.parametrize(("width", "height", "text"), [(360, 640, 32), (360, 560, 24)])
def test_large_text_leaves_the_cards_large(new_page, width, height, text):
    page = new_page(viewport={"width": width, "height": height})
    devtools(page).send("Page.setFontSizes", {"fontSizes": {"standard": text}})
    move(sit(page, "T 6 3 9 T"), "deal")
    widths = boxes(page, ".hand .card")
    move(page, "hit")
    (outcome,) = boxes(page, ".outcome")
    assert outcome["x"] + outcome["width"] <= width
    page.goto("/practice/?cards=9S,TD,7H,5C")
    assert min(card["width"] for card in widths + boxes(page, ".hand .card")) >= 56


def test_doubled_text_makes_no_page_wider_than_the_screen(new_page):
    page = new_page(viewport={"width": 360, "height": 640})
    devtools(page).send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    sit(page, "6 6 5 T T")
    move(page, "deal", "stand")
    wide = {}
    for path in *MAIN_PAGES.split(), "/review/", "/practice/chart/", "/guide/strategy/":
        page.goto(path)
        if (width := page.evaluate("document.documentElement.scrollWidth")) > 360:
            wide[path] = width
    assert wide == {}


def test_sound_is_off_until_it_is_chosen(page):
    page.add_init_script(
        "heard = 0; const start = AudioScheduledSourceNode.prototype.start;"
        "AudioScheduledSourceNode.prototype.start ="
        " function (at) { heard++; start.call(this, at); };"
    )
    sit(page, "T 9 T 9 A 9 K 9")
    move(page, "deal", "stand")
    assert page.evaluate("heard") == 0
    page.click("#sound")
    expect(page.locator("#sound")).to_be_checked()
    move(page, "deal")
    expect(page.locator(".moment")).to_be_visible()
    page.wait_for_function("() => heard >= 5")
    settled(page)
    assert page.evaluate("heard") == 5
