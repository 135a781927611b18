import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    DESKTOP,
    PHONE,
    move,
    needs_chromium,
    next_revision,
    second_click,
    settled,
    stack,
    stop_motion,
    stopped_clock,
    violations,
)

FOUR_HANDS = "8S 6D 8H TC 8D 8C 3S TD 2H 4C 5D 9S AS KH"
SEVEN_CARDS = "2S KD 3H 7C AD 2C AH 4S 5D"


def sit(page, cards="", path="/play/"):
    page.goto(path)
    stack(page, cards)
    return page


@pytest.mark.parametrize("scripts", [True, False])
def test_a_round_is_left_in_mid_hand_and_continued(new_page, scripts):
    page = sit(new_page(java_script_enabled=scripts), "8 6 8 T 3 T 9 9")
    page.check("#bet-20")
    move(page, "deal", "split")
    page.goto("/")
    page.get_by_role("link", name="Back to your game").click()
    move(page, "double", "stand")
    expect(page.locator(".message")).to_have_text("Dealer busts with 25. You win 60 in all.")
    expect(page.locator("#balance")).to_have_text("160")


def test_by_keyboard_alone_focus_is_kept_and_each_card_is_read_once(page):
    sit(page, "2S 9D 3H 9C KH 2D")
    for key, said in (
        (
            "Enter",
            "You: two of spades, three of hearts. Hard 5. Dealer: nine of diamonds. Shows 9.",
        ),
        ("h", "You: king of hearts. Hard 15. Hard 15 against a 9."),
        ("h", "You: two of diamonds. Hard 17. Hard 17 against a 9."),
        ("s", "Dealer: nine of clubs. Hard 18. Dealer’s 18 beats your 17. You lose 10."),
    ):
        with next_revision(page):
            page.keyboard.press(key)
        assert page.text_content("#announce").strip().startswith(said)
        expect(page.locator(".controls:focus-within")).to_have_count(1)
    assert page.locator("[aria-live], [role=status], [role=alert]").count() == 1


def test_enter_never_makes_a_move_that_was_not_chosen(page):
    sit(page, "T 9 9 9", "/play/?game=chips")
    with next_revision(page):
        page.click("#chip-25")
    with next_revision(page):
        page.keyboard.press("Enter")
    settled(page)
    page.keyboard.press("Enter")
    move(page, "stand")
    expect(page.locator("#balance")).to_have_text("1,025")


@pytest.mark.long
def test_the_count_is_typed_into_its_question(page):
    page.goto("/play/?game=chips")
    page.click("#more")
    with page.expect_response("**/preferences/"):
        page.select_option("#counting", "ask")
    page.reload()
    with next_revision(page):
        page.click("#chip-5")
    stack(page, "T 9 T 9", rounds=3)
    move(page, "deal", "stand")
    expect(page.locator("#deal")).to_be_focused()
    page.keyboard.press("q")
    page.keyboard.press("Escape")
    expect(page.locator("#count")).to_have_count(0)
    page.reload()
    page.click("[data-minus]")
    page.keyboard.type("2\n")
    expect(page.locator(".remark.right")).to_contain_text("−2")


def test_the_chosen_points_outlast_a_switch(page):
    sit(page)
    page.check("#bet-50")
    page.click("#hints")
    expect(page.locator("#hints")).to_be_checked()
    expect(page.locator("#deal")).to_contain_text("Deal · 50", use_inner_text=True)


@pytest.mark.long
def test_the_score_cannot_be_skipped_and_comes_after_the_cards(new_page):
    page = sit(new_page(reduced_motion="no-preference"))
    stack(page, "T 6 T T 8", rounds=19)
    move(page, "deal")
    settled(page)
    stop_motion(page)
    move(page, "stand")
    expect(page.locator("#to-beat")).to_have_text("No best yet")
    page.keyboard.press("Enter")
    expect(page.locator("#to-beat")).to_have_text("Best 110")
    expect(page.locator(".closing")).to_have_css("opacity", "1")
    settled(page)
    with next_revision(page):
        page.keyboard.press("Enter")
    expect(page.locator("#balance")).to_have_text("100")


@pytest.mark.parametrize(("width", "height"), [(320, 568), (640, 360), (844, 390), (1366, 625)])
@pytest.mark.long
def test_small_screens_need_no_scrolling(new_page, width, height):
    page = sit(new_page(viewport={"width": width, "height": height}), path="/play/?game=chips")
    size = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    assert page.evaluate(size) == [width, height]


@pytest.mark.long
def test_shortcuts_can_be_turned_off(page):
    sit(page, "2 9 3 9 K")
    move(page, "deal")
    page.click("#more")
    page.get_by_label("Keyboard shortcuts").uncheck()
    page.keyboard.press("Escape")
    expect(page.locator("#table.keys")).to_have_count(0)
    page.keyboard.press("h")
    move(page, "stand")
    expect(page.locator(".hands .card")).to_have_count(2)


@pytest.mark.long
def test_a_double_click_and_a_held_key_count_once(page):
    sit(page, "2 9 3 9 2 2 2 2")
    move(page, "deal")
    settled(page)
    with stopped_clock(page) as clock:
        with next_revision(page):
            page.click("#move-hit")
        clock.run_for(300)
        second_click(page)
    settled(page)
    with next_revision(page):
        page.keyboard.down("h")
    page.keyboard.down("h")
    page.keyboard.up("h")
    move(page, "stand")
    expect(page.locator(".hands .card")).to_have_count(4)


def test_chips_tapped_quickly_all_count(page):
    sit(page, path="/play/?game=chips")
    box = page.locator("#chip-25").bounding_box()
    page.mouse.click(box["x"] + 20, box["y"] + 20, click_count=3, delay=30)
    expect(page.locator(".message")).to_have_text("Your bet: 75.")


@pytest.mark.long
def test_the_tab_that_is_behind_catches_up(page):
    sit(page, "2 9 3 9 2 2")
    move(page, "deal")
    other = page.context.new_page()
    other.goto("/play/")
    move(page, "hit")
    move(other, "hit")
    expect(other.locator(".remark")).to_contain_text("moved on")
    expect(other.locator(".hands .card")).to_have_count(3)


def test_back_shows_the_whole_table_as_it_is_now(page):
    sit(page, "2 9 3 9 2")
    move(page, "deal", "hit")
    page.get_by_role("link", name="Standard rules").click()
    page.go_back()
    expect(page.locator(".masthead")).to_be_visible()
    expect(page.locator(".hands .card")).to_have_count(3)


def lose_the_reply(route):
    route.fetch()
    route.abort()


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        (lambda route: route.abort(), "connection was lost"),
        (lambda route: route.fulfill(status=500), "went wrong"),
        (lose_the_reply, "connection was lost"),
    ],
    ids=["request lost", "server error", "reply lost"],
)
@pytest.mark.long
def test_a_failure_shows_a_notice_and_the_retry_counts_once(page, fault, said):
    if fault is lose_the_reply:
        needs_chromium("pass a form on through the test")
    sit(page, "2 9 3 9 2 2")
    move(page, "deal")
    page.route("**/play/", fault, times=1)
    page.click("#move-hit")
    expect(page.locator(".trouble")).to_contain_text(said)
    with next_revision(page):
        page.get_by_role("button", name="Try again").click()
    expect(page.locator(".hands .card")).to_have_count(3)
    expect(page.locator(".trouble")).to_have_count(0)


def boxes(page, selector):
    return [each.bounding_box() for each in page.locator(selector).all()]


@pytest.mark.parametrize(
    ("cards", "moves"),
    [
        (FOUR_HANDS, "split split split double hit hit stand stand stand"),
        (SEVEN_CARDS, "hit hit hit hit hit stand"),
    ],
)
@pytest.mark.long
def test_the_whole_round_fits_a_phone(new_page, cards, moves):
    page = sit(new_page(viewport=PHONE), cards)
    move(page, "deal")
    places = boxes(page, "#move-hit, #move-stand, .felt")
    for name in moves.split():
        assert boxes(page, "#move-hit, #move-stand, .felt") == places
        assert all(box["height"] >= 44 for box in boxes(page, ".controls button, .aids a"))
        move(page, name)
        for box in boxes(page, ".hand .card, .outcome, .controls button, .aids a"):
            assert 0 <= box["x"] <= PHONE["width"] - box["width"]
            assert 0 <= box["y"] <= PHONE["height"] - box["height"]
    assert page.evaluate("document.documentElement.scrollHeight") == PHONE["height"]
    deal, hit = page.locator("#deal").bounding_box(), places[1]
    assert deal["y"] + deal["height"] <= hit["y"]


@pytest.mark.long
def test_only_the_new_card_moves(new_page):
    page = sit(new_page(reduced_motion="no-preference"), SEVEN_CARDS)
    move(page, "deal", "hit")
    moving = page.locator(".hand .card").evaluate_all(
        "cards => cards.map(card => getComputedStyle(card).animationName.includes('slide'))"
    )
    assert moving == [False, False, False, False, True]


@pytest.mark.long
def test_an_open_hint_follows_the_hand_on_a_wide_screen(page):
    sit(page, "2 9 3 9 K")
    move(page, "deal")
    page.click("#show-hint")
    expect(page.locator(".aid tr:has(td.current) th")).to_have_text("5")
    move(page, "hit")
    expect(page.locator(".aid tr:has(td.current) th")).to_contain_text("15")
    page.keyboard.press("Escape")
    expect(page.locator(".aid")).to_have_count(0)


@pytest.mark.long
def test_the_custom_edge_changes_with_the_form(page):
    page.goto("/play/rules/")
    page.get_by_label("Charlie").select_option("5")
    expect(page.locator("#custom-edge")).to_contain_text("favour you")
    page.click("#play-custom")
    expect(page.locator(".house")).to_have_text("Custom rules")


@pytest.mark.long
def test_a_replay_steps_in_place(page):
    page.goto("/replay/?cards=TS,9D,6H,8C,4S&moves=hit,stand")
    page.click("#next")
    expect(page.locator("#said")).to_contain_text("four of spades")
    settled(page)
    page.keyboard.press("Enter")
    expect(page.locator(".message")).to_contain_text("You win 10.")
    assert page.url.endswith("step=2")


@pytest.mark.parametrize(("viewport", "scheme"), [(PHONE, "dark"), (DESKTOP, "light")])
@pytest.mark.long
def test_axe_finds_nothing(new_page, viewport, scheme):
    page = sit(new_page(viewport=viewport, color_scheme=scheme), FOUR_HANDS)
    found = violations(page)
    page.click("#hints")
    expect(page.locator("#hints")).to_be_checked()
    move(page, "deal", "split")
    for aid in ("hint", "why", "help"):
        page.goto(f"/play/{aid}/")
        found += violations(page)
    page.goto("/play/")
    stack(page, rounds=19)
    move(page, "stand", "stand")
    found += violations(page)
    for path in (
        "/",
        "/play/?game=chips",
        "/play/rules/",
        "/play/new/",
        "/play/shoe/",
        "/replay/?cards=TS,9D,6H,8C,4S",
    ):
        page.goto(path)
        found += violations(page)
    assert found == []
