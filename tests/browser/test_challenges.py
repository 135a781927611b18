import re
from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from game.friends import joining
from game.friends.challenges import room
from game.friends.challenges.models import Attempt, Challenge
from game.records.models import Player
from tests.friends.challenges.people import at_daily, make, play
from tests.support.browser import PHONE, needs_chromium, next_revision, settled, violations

ANSWER = ".controls :is([value=stand], [value=decline])"


def stand(page):
    """Until the round is over."""
    expect(page.locator(ANSWER)).to_be_visible(timeout=15_000)
    while page.locator(ANSWER).count():
        revision = page.input_value(".controls [name=revision]")
        page.click(ANSWER)
        expect(page.locator(f".controls [name=revision][value='{revision}']")).to_have_count(0)
        page.wait_for_load_state()


def test_three_play_a_live_challenge_to_its_end(new_page):
    ana, ben = new_page(viewport=PHONE), new_page(viewport=PHONE, color_scheme="dark")
    cy, found = new_page(java_script_enabled=False), []
    ana.goto("/challenge/new/")
    ana.fill("#name", "Ana")
    ana.check("#together")
    ana.select_option("#rounds", "5")
    found += violations(ana)
    ana.click("#make")
    for page, name in (ben, "Ben"), (cy, "Cy"):
        page.goto(ana.locator("#link").inner_text())
        page.fill("#name", name)
        page.click("#join")
    expect(ana.locator(".names li")).to_have_text(["Ana", "Ben", "Cy"])
    found += violations(ana)
    for number in range(1, 6):
        ana.click("#deal")
        stand(ana)
        expect(ben.locator("h1")).to_have_text(f"Round {number} of 5")
        if number == 2:
            expect(ben.locator(".felt")).to_be_visible()
            held = ben.locator(".hands").inner_text()
            ben.reload()
            expect(ben.locator(".hands")).to_have_text(held, use_inner_text=True)
            found += violations(ben) + violations(ana)
        stand(ben)
        expect(ana.locator("#thinking")).to_have_text("Still thinking: Cy")
        cy.click("#refresh")
        stand(cy)
        expect(ana.locator(".by bdi")).to_have_text(["Ana", "Ben", "Cy"])
    for page in ana, ben, cy:
        expect(page.locator("h1")).to_have_text("The final standings")
        expect(page.locator(".standings td:first-child")).to_have_text(["1"] * 3)
    found += violations(ben)
    ana.click("#again")
    expect(ben.locator("#rematch")).to_be_visible()
    for path in "screen/", "manage/":
        ana.goto(ben.url + path)
        found += violations(ana)
    assert found == []


def test_the_daily_by_keyboard_in_ones_own_time_zone_to_a_copied_score(new_page):
    page = new_page(
        viewport=PHONE,
        timezone_id="Pacific/Kiritimati",
        permissions=["clipboard-read", "clipboard-write"],
    )
    page.goto("/daily/")
    expect(page.locator("main")).to_have_attribute("data-zone", "Pacific/Kiritimati")
    found = violations(page)
    page.keyboard.press("Enter")
    for number in range(1, 11):
        expect(page.locator("h1")).to_have_text(f"Round {number} of 10")
        for key in "ns" if page.locator("[value=decline]").count() else "s":
            settled(page)
            with next_revision(page):
                page.keyboard.press(key)
        expect(page.locator("#next")).to_be_focused()
        settled(page)
        page.keyboard.press("Enter")
    page.click("#share")
    expect(page.locator("#share")).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()").startswith("Upcard daily")
    assert found + violations(page) == []


def as_visitor(page, visitor):
    page.goto("/")
    page.context.add_cookies([{"name": "sessionid", "value": visitor.session_key, "url": page.url}])
    return page


def test_a_makers_page_holds_the_room_from_a_hidden_tab_and_outlasts_the_hours(new_page):
    needs_chromium("move its clock")
    ana, long_ago = make(together="host"), timezone.now() - timedelta(hours=4)
    page = as_visitor(new_page(viewport=PHONE), ana)
    page.clock.install()
    with page.expect_response("**/here/"):
        page.goto(ana.home)
    Challenge.objects.update(active_at=long_ago)
    expect(page.locator("#room [data-poll]")).to_have_attribute("hx-trigger", re.compile("15s"))
    expect(page.locator("#deal")).to_be_visible()
    page.evaluate("Object.defineProperty(document, 'hidden', {value: true})")
    Challenge.objects.update(led_at=long_ago)
    with page.expect_response("**/here/"):
        page.clock.fast_forward(16_000)
    assert not room.is_overdue(Challenge.objects.get())


def test_the_countdown_runs_and_a_page_that_slept_is_drawn_again(new_page):
    needs_chromium("move its clock")
    ana = play(at_daily(make()), 10)
    page = as_visitor(new_page(timezone_id="UTC"), ana)
    page.clock.install()
    page.goto("/daily/")
    left = int(page.get_attribute("[data-until]", "data-until"))
    page.clock.fast_forward(max(1000 * (left - 30), 5000))
    expect(page.locator("[data-countdown]")).to_have_text("1 minute")
    for path in "/daily/", "/", ana.open("/challenge/").page.select_one(".yours a")["href"]:
        page.goto(path)
        page.clock.set_system_time(page.evaluate("Date.now()") / 1000 + 26 * 3600)
        with page.expect_event("load"):
            page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


ON_SCREEN = """names => names.every((name) => {
    const box = name.getBoundingClientRect();
    return box.bottom <= innerHeight && box.right <= innerWidth
        && box.height >= 14 && box.width > 40;
})"""


@pytest.mark.parametrize("players", [13, joining.MOST_TOGETHER])
def test_the_big_screen_shows_every_player(new_page, players):
    ana, page = make("Player", together="yes"), new_page(viewport={"width": 1280, "height": 720})
    for n in range(1, players):
        Attempt.objects.create(
            challenge=Challenge.objects.get(), player=Player.objects.create(), name=f"Player {n}"
        )
    for step in "#deal", "#move-on", None:
        page.goto(f"{ana.home}screen/")
        expect(page.locator(".ranks bdi")).to_have_count(players)
        assert page.locator(".ranks bdi").evaluate_all(ON_SCREEN)
        step and ana.press(step)
