from random import Random

import pytest
from playwright.sync_api import expect

from game.advice.solution_cache import solution_for
from game.coach.course.activities import Exam
from game.engine.moves import Move
from game.engine.notation import read_cards
from game.engine.rules import STANDARD
from tests.browser.test_coach import session_key
from tests.coach.playing import worst
from tests.coach.test_course import sit
from tests.coach.visiting import next_press, visit, wrong
from tests.support.browser import (
    DESKTOP,
    devtools,
    land,
    move,
    settled,
    stack,
    stop_motion,
    stopped_clock,
    violations,
)
from tests.support.stacking import saves_of

SMALL_PHONE = {"width": 360, "height": 560}
SAME_SIGNAL_MS = 700
NOT_YET_MS = 1200
ROOM_TO_HIT_TWICE = "TS TH 9S TD TC 7S KS KH 3S KD KC QS 2S 2H 5S"
SPILT = """[...document.querySelectorAll('.masthead nav > :is(a, button), .controls .key')]
.filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.textContent.trim())"""


def step(page, selector):
    """Press it once the cards have landed, and wait for what it brings."""
    landed(page)
    revision = page.locator("#drill [name=revision]").first.input_value()
    page.click(selector)
    page.locator(f"[name=revision][value='{revision}']").first.wait_for(state="detached")
    page.wait_for_load_state()


def landed(page):
    land(page)
    settled(page)


def walk_in(page, until):
    page.goto("/course/rehearsal/")
    page.click("#begin")
    page.locator("#drill").wait_for()
    while not until(visit()):
        step(page, next_press())
    return page


def at_first_move(now):
    return now.row.step == "round-1"


def deal_again(page, cards, *neighbours_moves):
    row = visit().row
    row.rounds[-1] |= {"cards": " ".join(read_cards(cards)), "moves": neighbours_moves}
    row.save()
    page.reload()
    landed(page)


def stroke(page, *across):
    box, touch = page.locator(".felt").bounding_box(), devtools(page)
    for n, x in enumerate(across):
        point = {"x": box["x"] + x, "y": box["y"] + 120}
        kind = "touchMove" if n else "touchStart"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def fits(page):
    size = page.viewport_size
    assert page.evaluate("document.documentElement.scrollWidth") <= size["width"]
    assert page.evaluate(SPILT) == []
    for control in page.locator(".controls .key, .placard, #onward, #next").all():
        box = control.bounding_box()
        assert 44 <= box["height"] <= size["height"] - box["y"], control.inner_text()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_page_of_the_path_is_accessible_with_its_next_step_in_view(new_page, scheme):
    page = new_page(viewport=SMALL_PHONE, color_scheme=scheme)
    for path in "/", "/course/", "/course/where/casino/":
        page.goto(path)
        assert violations(page) == [], path
        fits(page)
    page.click("#usual")
    expect(page.locator(".lessons")).to_be_attached()
    for path in "/course/", "/course/first-test/", "/course/rehearsal/", "/":
        page.goto(path)
        assert violations(page) == [], path
        fits(page)
    page.goto("/course/trip/")
    expect(page.locator("#card")).to_be_in_viewport(ratio=1)
    assert violations(page) == []
    page.click(".menu-button")
    expect(page.get_by_role("link", name="Records")).to_be_in_viewport()
    assert violations(page) == []


def test_on_a_phone_a_lesson_opens_with_its_cards_and_leads_on_to_its_sentences(new_page):
    page = new_page(viewport=SMALL_PHONE)
    page.goto("/course/awkward/")
    expect(page.locator("#opening")).to_be_in_viewport(ratio=1)
    expect(page.locator("#next")).not_to_be_in_viewport()
    page.click("#read-on")
    expect(page.locator(".words").first).to_be_in_viewport(ratio=1)
    expect(page.locator(".point h2").last).to_be_in_viewport(ratio=1)
    expect(page.locator("#next")).to_be_in_viewport(ratio=1)


def test_an_exam_with_many_mistakes_ends_with_its_next_step_in_view(new_page):
    page = new_page(viewport=SMALL_PHONE)
    page.goto("/play/")
    exam = Exam(solution_for(STANDARD))
    with saves_of(session_key(page)) as saves:
        failed = sit(saves.player(), exam, worst, Random(1))
    page.goto(exam.address_of(failed))
    fits(page)
    assert violations(page) == []


def test_each_move_on_the_table_has_its_signal_beside_its_word(new_page):
    page = new_page(viewport=SMALL_PHONE)
    page.goto("/play/")
    stack(page, "8 6 8 T")
    move(page, "deal")
    fits(page)
    for name in "hit", "stand", "double", "split", "surrender":
        hand = page.locator(f"#move-{name} .signal.{name} .moving")
        page.wait_for_function("(hand) => hand.getBBox().width > 10", arg=hand.element_handle())
        expect(page.locator(f"#move-{name}")).to_have_accessible_name(name.capitalize())


@pytest.mark.parametrize("viewport", [SMALL_PHONE, DESKTOP], ids=["phone", "desktop"])
def test_each_kind_of_step_in_a_rehearsal_fits_and_is_accessible(new_page, viewport):
    page, seen = walk_in(new_page(viewport=viewport), lambda now: True), set()
    while page.locator("#drill").count():
        landed(page)
        fits(page)
        now = visit()
        kind = now.custom and now.row.step, now.settled, page.locator(".remark").count()
        if kind not in seen:
            assert violations(page) == [], kind
        seen.add(kind)
        step(page, next_press(answers={"sit": wrong("sit")}))
    expect(page.locator("h1")).to_have_text("The rehearsal is done")
    assert violations(page) == []
    fits(page)


def test_a_tap_on_the_felt_hits_once_and_only_in_turn_and_a_wave_stands(new_page):
    page = new_page(viewport=SMALL_PHONE, has_touch=True, reduced_motion="no-preference")
    deal_again(walk_in(page, at_first_move), ROOM_TO_HIT_TWICE, Move.STAND, Move.STAND)
    expect(page.locator(".by-touch")).to_be_visible()
    with stopped_clock(page) as clock:
        stroke(page, 200)
        expect(page.locator(".signalled")).to_have_text("You tap the felt.")
        land(page)
        clock.run_for(SAME_SIGNAL_MS - 1)
        expect(page.locator("#move-hit")).to_have_class("key half")
        stroke(page, 200)
        clock.run_for(SAME_SIGNAL_MS)
    settled(page)
    assert visit().round.own_moves == (Move.HIT,)

    stop_motion(page)
    while visit().row.step != "round-2":
        step(page, next_press())
    with stopped_clock(page) as clock:
        stroke(page, 200)
        expect(page.locator(".not-yet")).to_be_visible()
        clock.run_for(NOT_YET_MS)
        expect(page.locator(".not-yet")).to_be_hidden()
        expect(page.locator("#move-hit")).to_have_class("key half settling")
    landed(page)
    with stopped_clock(page):
        stroke(page, 120, 160, 220, 160, 125)
    expect(page.locator(".signalled")).to_have_text("You wave a flat hand.")
    assert visit().round.own_moves == (Move.STAND,)


def test_keys_make_the_signals_and_a_mouse_on_the_felt_makes_none(page):
    landed(walk_in(page, at_first_move))
    page.click(".felt")
    page.keyboard.press("s")
    expect(page.locator("#announce")).to_contain_text("You wave a flat hand.")
    assert visit().round.own_moves == (Move.STAND,)
    assert page.evaluate("document.querySelector('.moving').getAnimations()") == []


def test_the_rehearsal_works_without_javascript(new_page):
    page = new_page(viewport=SMALL_PHONE, java_script_enabled=False)
    page.goto("/course/rehearsal/")
    page.click("#begin")
    while visit().row.step != "round-2":
        with page.expect_navigation():
            page.click(next_press())
    expect(page.locator(".by-button")).to_be_visible()
