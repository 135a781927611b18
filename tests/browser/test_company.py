"""The chips table with company, on a phone and on a wide screen."""

import pytest
from playwright.sync_api import expect

from game.engine.cards import hi_lo
from game.engine.notation import read_cards
from game.engine.rules import Rules
from game.engine.shoe import Shoe
from tests.support.browser import (
    OUT_OF_REACH,
    move,
    next_revision,
    settled,
    stack,
    stop_motion,
    stopped_clock,
    violations,
)

PHONE = {"width": 360, "height": 560}
# A computer splits, another takes five cards, and the player's first box holds a pair.
BUSY = "8S 2H TD 9C TH 5D AS 7S 8D 3C 6H 9D 6S 7C KH TS 3H 9S TC 2S 2D 4H 3D 5S 9H 4C KD 2C AD"

# Each card whose index is out of sight, covered, or too small to read.
UNREADABLE = """[...document.querySelectorAll(':is(.boxes, .dealer) .card:not(.unsplit *)')]
.filter((card) => {
  const { x, y, width, height } = card.getBoundingClientRect();
  const corner = width / height < 0.6;
  const [across, down] = corner ? [0.5, 0.3] : [0.14, 0.14];
  const above = document.elementsFromPoint(x + width * across, y + height * down)
    .find((each) => each.matches('.card, .remark, .message, .tally, .disc, .controls'));
  const felt = card.closest('.felt').getBoundingClientRect();
  return above !== card || y + height * down * 2 > felt.bottom || width < (corner ? 13.5 : 36);
}).map((card) => card.ariaLabel)"""
SCROLLS = """[document.documentElement, document.querySelector('.felt')]
.some((each) => each.scrollHeight > each.clientHeight + 1 || each.scrollWidth > each.clientWidth)"""


def sit(page, hands, computers, *ticked, **chosen):
    page.goto("/play/?game=chips")
    page.click("#seat")
    for each in f"hands-{hands}", f"computers-{computers}", *ticked:
        page.check(f"#{each}")
    for name, value in chosen.items():
        page.select_option(f"#{name}", value)
    page.click("#sit")
    page.wait_for_selector(".boxes")
    stack(
        page, shoe=Shoe.shuffle(Rules(decks=6), "21" * 32)
    )  # The server's own shuffles are not seeded.
    return page


def bet(page, **chips):
    for spot, chip in chips.items():
        page.check(f"#{spot.replace('_', '-')}")
        with next_revision(page):
            page.click(f"#chip-{chip}")
    return page


def set_counting(page, mode):
    page.click("#more")
    with page.expect_response("**/preferences/"):
        page.select_option("#counting", mode)
    page.keyboard.press("Escape")


def face_up(page):
    names = page.eval_on_selector_all(
        ":is(.boxes, .dealer) .card:not(.unsplit *)",
        "(cards) => cards.map((card) => card.ariaLabel)",
    )
    return read_cards(", ".join(names))


def test_on_a_phone_a_whole_shoe_is_played_counted_and_reviewed(new_page):
    page = sit(new_page(viewport=PHONE), 2, 4, "pairs")
    set_counting(page, "ask")
    bet(page, box_1=5, pairs_1=5, box_2=5)
    count = answered = 0
    while True:
        move(page, "deal")
        while not page.locator("#deal").count():
            assert (page.evaluate(UNREADABLE), page.evaluate(SCROLLS)) == ([], False)
            move(page, "decline" if page.locator("[value=decline]").count() else "stand")
        assert (page.evaluate(UNREADABLE), page.evaluate(SCROLLS)) == ([], False)
        if page.locator("#left b").count():
            break
        count += hi_lo(face_up(page))
        if page.locator("#count").count():
            page.fill("#count", str(count))
            page.click("#check")
            expect(page.locator(".remark.right")).to_contain_text("Right.")
            answered += 1
    balance = float(page.inner_text("#balance").replace(",", ""))

    page.goto("/review/")
    *parts, result = (
        float(text.replace("−", "-")) for text in page.locator(".parts .figure").all_inner_texts()
    )
    assert answered >= 2
    assert (len(parts), round(sum(parts), 2), result) == (4, balance - 1000, balance - 1000)


@pytest.mark.parametrize(
    ("width", "height"), [(360, 560), (390, 844), (640, 340), (768, 1024), (1366, 657)]
)
def test_seven_boxes_fit_with_every_card_readable(new_page, width, height):
    page = sit(new_page(viewport={"width": width, "height": height}), 2, 5, "pairs", "poker")
    set_counting(page, "show")
    bet(page, box_1=25, pairs_1=5, box_2=100, poker_2=5)
    stack(page, BUSY)
    for name in "deal", "hit", "stand":
        move(page, name)
        settled(page)
        found = [page.evaluate(each) for each in (UNREADABLE, SCROLLS, OUT_OF_REACH)]
        assert found == [[], False, []], name


def test_twelve_hands_still_fit_a_small_phone(new_page):
    page = sit(new_page(viewport=PHONE), 3, 4, "pairs")
    bet(page, box_1=25, box_2=25, box_3=25, pairs_3=5)
    stack(page, "8 7 8 J 9 T T 6 8 7 8 Q 9 9 7 T 8 3 K 8 K 9 K K J 9 K Q")
    for name in "deal", "split", "stand", "stand", "stand", "stand":
        move(page, name)
        assert (page.evaluate(UNREADABLE), page.evaluate(SCROLLS)) == ([], False)

    assert page.locator(".held").count() == 12


@pytest.mark.parametrize("viewport", [PHONE, {"width": 1280, "height": 800}])
def test_every_stage_passes_axe(new_page, viewport):
    page = new_page(viewport=viewport)
    page.goto("/play/company/")
    assert violations(page) == []
    bet(sit(page, 3, 4, "pairs", "poker"), box_1=25, poker_1=5, box_3=5)
    assert violations(page) == []
    stack(page, "T 9 8 7 6 5 6 T 9 8 7 6 5 T 2 2 2 2 2 2 2 2")
    move(page, "deal")
    assert violations(page) == []
    move(page, "stand", "stand")
    assert violations(page) == []


def test_on_a_phone_the_hand_in_play_is_large_and_on_a_wide_screen_the_boxes_curve(new_page):
    page = sit(new_page(viewport=PHONE), 1, 6)
    with next_revision(page):
        page.click("#chip-5")
    stack(page, "T T T 9 T T T 7 T T T 7 T T T T")
    move(page, "deal")
    assert page.locator(".close-up .card").first.bounding_box()["width"] >= 50

    page.set_viewport_size({"width": 1280, "height": 800})
    tops = [box.bounding_box()["y"] for box in page.locator(".box").all()]
    assert tops[0] < tops[1] < tops[2] < tops[3] > tops[4] > tops[5] > tops[6]


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_at_a_real_tables_pace_cards_come_one_by_one_until_a_tap(new_page, motion):
    page = sit(new_page(reduced_motion=motion), 1, 6, seat="last", pace="real")
    with next_revision(page):
        page.click("#chip-5")
    stack(page, "T T T T T T 9 7 T T T T T T 7 T")
    stop_motion(page)
    move(page, "deal")
    delays = page.eval_on_selector_all(
        ".boxes .card",
        "(cards) => cards.map((c) => c.getAnimations()[0]?.effect.getTiming().delay)",
    )
    assert (round(delays[-2]), round(delays[-1])) == (4200, 9800)
    expect(page.locator("#move-hit")).to_have_css("opacity", "0")

    page.click(".felt")
    expect(page.locator("#move-hit")).to_have_css("opacity", "1")


def dealing(page, cards):
    sit(page, 1, 3, seat="last", pace="real")
    with next_revision(page):
        page.click("#chip-5")
    stack(page, cards)
    return page


def test_a_second_tap_to_skip_plays_no_move(new_page):
    page = dealing(new_page(viewport=PHONE, reduced_motion="no-preference"), "T T T T 6 T T T 9 T")
    stop_motion(page)
    move(page, "deal")
    hit = page.locator("#move-hit").bounding_box()
    with stopped_clock(page) as clock:
        for wait in 900, 400:
            clock.run_for(wait)
            page.mouse.click(hit["x"] + 20, hit["y"] + 20)
    settled(page)

    expect(page.locator(".message")).to_contain_text("Hard 19")


def test_nothing_tells_of_a_card_or_a_split_before_it_comes(new_page):
    page = dealing(new_page(reduced_motion="no-preference"), "8 T T T 6 8 T T 9 T T T")
    page.click("#show-hint")
    expect(page.locator("#aid-title")).to_contain_text("The chart")
    stop_motion(page)
    move(page, "deal")
    page.evaluate("document.getAnimations().forEach((motion) => (motion.currentTime = 600))")
    arc, bit = (page.locator(".box").nth(n) for n in (0, 1))
    assert arc.bounding_box()["width"] == pytest.approx(bit.bounding_box()["width"], abs=1)
    assert "19" not in page.inner_text("#aid-title")

    page.click(".felt")
    expect(page.locator("#aid-title")).to_contain_text("Hard 19")
    assert arc.bounding_box()["width"] > 1.8 * bit.bounding_box()["width"]


def test_beside_a_remark_a_small_phone_still_gives_the_price_and_the_total(new_page):
    def gist():
        """Firefox leaves attr() as it is written."""
        return page.locator(".message").evaluate(
            "(it) => { const { display, content } = getComputedStyle(it, '::after');"
            " const text = content.replace('attr(data-brief)', JSON.stringify(it.dataset.brief));"
            " return display === 'none' ? '' : text; }"
        )

    page = bet(sit(new_page(viewport=PHONE), 2, 3), box_1=25, box_2=100)
    set_counting(page, "ask")
    stack(page, "T T 9 9 T A T T 9 9 T K", rounds=3)
    move(page, "deal", "insure")
    assert gist() == '"Hand 2 of 2. Insure for 50?"'
    move(page, "insure")
    assert gist() == '"You break even."'


def test_quick_taps_each_go_on_the_circle_that_was_chosen(page):
    sit(page, 2, 0, "poker")
    page.evaluate(
        "for (const id of ['chip-25', 'chip-25', 'poker-1', 'chip-5', 'box-2', 'chip-100'])"
        " document.getElementById(id).click()"
    )

    expect(page.locator("#deal")).to_contain_text("155")
    expect(page.locator(".main small")).to_have_text(["50 in play", "100 in play"])
    expect(page.locator("#box-2")).to_be_checked()


def test_it_is_played_by_keyboard(page):
    sit(page, 2, 1).focus("#box-1")
    stack(page, "T 9 T 7 T 9 T T")
    for key in "2", "ArrowRight", "1", "Enter", "s", "s":
        if key == "ArrowRight":
            page.keyboard.press(key)
            continue
        with next_revision(page):
            page.keyboard.press(key)

    expect(page.locator(".message")).to_contain_text("You win 30 in all.")


def test_it_is_played_without_javascript(new_page):
    page = sit(new_page(viewport=PHONE, java_script_enabled=False), 2, 1)
    for spot, chip in ("box-1", 25), ("box-2", 5):
        page.check(f"#{spot}")
        page.click(f"#chip-{chip}")
    expect(page.locator("#deal")).to_contain_text("30")
    stack(page, "T 9 T 7 T 9 T T")
    for name in "deal", "stand", "stand":
        page.click(f"[name=move][value={name}]")

    expect(page.locator(".message")).to_contain_text("You win 30 in all.")
