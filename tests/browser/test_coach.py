import re
from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from game.coach.counting.deck import cut_deck
from game.coach.models import Sitting, Tally
from game.engine.cards import hi_lo
from game.engine.game_types import GameType
from game.saves.preferences import Counting
from tests.coach.playing import best, careless, play_game
from tests.support.browser import (
    PHONE,
    next_revision,
    second_click,
    settled,
    stopped_clock,
    violations,
)
from tests.support.stacking import saves_of

ELEVEN = "/practice/?cards=6S,6H,5D,TC"

# Hands whose reasons are among the longest.
LONG_ANSWERS = [
    "/practice/?cards=9S,TD,7H,5C&move=double",
    "/practice/?cards=AS,AD,KH,5C&move=even_money",
    "/practice/?cards=9S,AD,7H,5C&move=insure",
    "/practice/?rules=classic&cards=7S,TD,5H,5C,4C&moves=hit&move=hit",
    "/practice/?cards=8S,TD,8H,5C,8C,8D,4D&moves=split,split,split&move=stand",
]


def session_key(page):
    return next(each["value"] for each in page.context.cookies() if each["name"] == "sessionid")


def play(page):
    page.goto("/play/")
    play_game(session_key(page), careless(4, errors=0.4), rounds=30, game_type=GameType.CHIPS)


def top(page, selector):
    return page.locator(selector).first.bounding_box()["y"]


def bottom(page, selector):
    return top(page, selector) + page.locator(selector).first.bounding_box()["height"]


def test_a_drill_goes_by_keyboard_and_is_read_out(page):
    page.goto(ELEVEN)
    page.keyboard.press("d")
    expect(page.locator("#announce")).to_contain_text(
        "Best move. Hard 11 against a 6: doubling was right."
    )
    expect(page.locator("form.controls")).to_be_focused()
    settled(page)
    page.keyboard.press("Enter")
    page.keyboard.press("s")
    expect(page.locator(".answer")).to_contain_text("Hitting beats standing")
    expect(page.locator("#next")).to_be_focused()
    assert Tally.objects.get().answers == 2


def test_a_double_click_answers_once_and_does_not_skip_the_answer(page):
    page.goto(ELEVEN)
    with stopped_clock(page) as clock:
        page.click("#move-surrender", position={"x": 20, "y": 20})
        page.locator("#next").wait_for()
        sent = []
        page.on("request", lambda request: "practice" in request.url and sent.append(request.url))
        clock.run_for(300)
        second_click(page)
    settled(page)
    assert (sent, Tally.objects.get().answers) == ([], 1)
    page.click("#next")
    expect(page.locator("#move-stand")).to_be_visible()


def test_drills_work_without_javascript(new_page):
    page = new_page(java_script_enabled=False)
    page.goto(ELEVEN)
    page.click("#move-hit")
    expect(page.locator(".answer")).to_contain_text("A mistake.")
    page.click("#next")
    expect(page.locator("#misses")).to_have_text("1 mistake to put right.")


def test_the_count_drill_goes_by_keyboard(page):
    page.goto("/practice/count/")
    page.keyboard.press("d")
    expect(page.locator("#announce")).to_contain_text(re.compile("count (was|stays at) 0"))
    settled(page)
    page.keyboard.press("Enter")
    expect(page.locator(".count-score")).to_contain_text("Deal 2 of 10")
    page.reload()
    expect(page.locator(".count-score")).to_contain_text("Deal 2 of 10")


def test_a_whole_drill_fits_a_phone_and_the_answer_hides_no_card(new_page):
    page = new_page(viewport=PHONE)
    for path in ["/practice/", "/practice/count/?level=12", *LONG_ANSWERS]:
        page.goto(path)
        for key in page.locator(".controls .key").all():
            box = key.bounding_box()
            assert 44 <= box["height"] <= PHONE["height"] - box["y"] < 140, path
        if path in LONG_ANSWERS:
            assert bottom(page, ".dealer .card") <= top(page, ".answer"), path
            assert bottom(page, ".answer") <= top(page, ".hands .total b") + 2, path


def test_a_mistake_unfolds_its_why_and_is_tried_again(page):
    play(page)
    page.goto("/review/")
    mistake = page.locator(".blunder").nth(1)
    move = mistake.locator(".told b").nth(1).inner_text()
    mistake.get_by_role("link", name="Why?").click()
    expect(mistake.locator(".why .move")).to_have_text(move)
    mistake.get_by_role("link", name="Why?").click()
    expect(page.locator(".why")).to_have_count(0)
    mistake.get_by_role("link", name="Try it again").click()
    page.get_by_role("button", name=move).click()
    expect(page.locator(".answer")).to_contain_text("Best move.")
    settled(page)
    page.keyboard.press("a")
    expect(page.get_by_role("button", name=move)).to_be_visible()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_page_is_accessible_and_no_wider_than_a_phone(new_page, scheme):
    page = new_page(viewport=PHONE, color_scheme=scheme)

    def check(path):
        page.goto(path)
        assert violations(page) == [], path
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], path

    check("/review/")
    play(page)
    check("/review/")
    again = page.locator(".blunder a").first.get_attribute("href")
    for path in (again, again.replace("?", "why/?"), f"{ELEVEN}&move=hit", "/practice/chart/"):
        check(path)
    check("/practice/?rules=home&drill=mistakes")
    check("/practice/count/?level=6&answer=0")


def test_the_course_and_the_counting_drills_are_accessible(new_page):
    page = new_page(viewport=PHONE)
    course = (f"/course/{path}" for path in ("", "awkward/", "awkward/hands/", "exam/"))
    counting = (f"/practice/count/{drill}/" for drill in ("deck", "tray", "indices", "shoe"))
    for path in (*course, *counting, "/strategy/card/", "/offline/", "/challenge/"):
        page.goto(path)
        assert violations(page) == [], path
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], path


def test_a_deck_flashes_at_its_pace_and_the_exams_clock_moves_on(page):
    page.clock.install()
    page.goto("/practice/count/deck/?pace=30&at_once=2&seed=4")
    page.click("#start")
    expect(page.locator(".flashes .card:visible")).to_have_count(2)
    page.clock.run_for(30_000)
    expect(page.locator(".flashes .card:visible")).to_have_count(0)
    page.keyboard.type(f"{hi_lo(cut_deck(4)[0])}\n")
    expect(page.locator("#best")).to_have_text("30 seconds")
    page.goto("/course/exam/")
    page.check("#clock")
    page.click("#begin")
    expect(page.locator(".drills")).to_contain_text("hand 1 of 50")
    page.wait_for_load_state()
    page.clock.run_for(10_000)
    expect(page.locator(".drills")).to_contain_text("hand 2 of 50")
    for gone, hand in (6, 3), (60, 4):
        Sitting.objects.update(moved_at=timezone.now() - timedelta(seconds=gone))
        page.reload()
        page.clock.run_for(4000)
        expect(page.locator(".drills")).to_contain_text(f"hand {hand} of 50")


def test_a_count_half_typed_outlasts_a_chip(new_page):
    page = new_page(viewport=PHONE)
    page.goto("/play/?game=chips")
    with saves_of(session_key(page)) as saves:
        saves.preferences = replace(saves.preferences, counting=Counting.ASK)
    play_game(session_key(page), best, rounds=4, game_type=GameType.CHIPS)
    page.reload()
    page.fill("#count", "3")
    with next_revision(page):
        page.click("#chip-25")
    expect(page.locator("#count")).to_have_value("3")
