"""A table for friends, in separate browser profiles."""

import re

import pytest
from playwright.sync_api import expect

from game.engine.rules import Rules
from game.engine.shoe import Shoe
from game.friends.tables.models import Table
from tests.browser.test_company import PHONE, SCROLLS, UNREADABLE
from tests.friends.tables import people
from tests.friends.tables.people import check_books, stack, wait
from tests.support.browser import DESKTOP, OUT_OF_REACH, next_revision, settled, violations

ANSWER = ".controls :is([value=stand], [value=decline])"
# What is said on the felt, if any of it is cut off.
CLIPPED = """[...document.querySelectorAll('.felt :is(.remark, .plaque, .chip-board, .invite)')]
.filter((each) => {
  const [box, felt] = [each, each.closest('.felt')].map((it) => it.getBoundingClientRect());
  const outside = box.top < felt.top || box.bottom > felt.bottom || box.right > felt.right;
  return box.width && (outside || each.scrollHeight > each.clientHeight + 1);
}).map((each) => each.className)"""
KEEP_BUBBLES = """void (document.getElementById('bubbles').append = function (bubble) {
  this.appendChild(Object.assign(bubble, { remove() {} }));
})"""
PAUSE_THE_NEXT_CARDS = """document.addEventListener('htmx:afterSettle', ({ target }) => {
  if (target.id === 'table') document.getAnimations().forEach((each) => each.pause());
})"""


def make(page, name="Ana", **terms):
    page.goto("/friends/")
    page.click("#new-table")
    page.fill("#name", name)
    page.click("#choices > summary")
    for field, value in terms.items():
        page.select_option(f"#{field}", value)
    page.click("#make")
    link = page.inner_text("#link")
    stack(
        link, shoe=Shoe.shuffle(Rules(decks=6), "22" * 32)
    )  # The server's own shuffles are not seeded.
    return link


def join(page, link, name):
    page.goto(link)
    page.fill("#name", name)
    page.click("#join")
    page.wait_for_selector(".boxes")
    return page


def press(page, selector):
    expect(page.locator(selector)).to_be_visible(timeout=10_000)
    with next_revision(page):
        page.click(selector)


def turn():
    table = Table.objects.get()
    return table.state.turn and table.names[table.state.turn]


def test_three_play_a_tournament_to_its_end_and_agree_on_every_chip(new_page):
    ana, bo = new_page(), new_page(viewport={"width": 390, "height": 844}, color_scheme="dark")
    cy = new_page(viewport=PHONE, has_touch=True)
    link = make(ana, rounds="10", computers="1")
    pages = {"Ana": ana, "Bo": join(bo, link, "Bo"), "Cy": join(cy, link, "Cy")}
    for number in range(1, 11):
        here = {name: page for name, page in pages.items() if name != "Cy" or number not in (4, 5)}
        if number == 4:
            cy.context.set_offline(True)
            expect(cy.locator("body")).to_have_class(re.compile("cut-off"))
        if number == 6:
            expect(ana.locator("#chips .away")).to_contain_text("Cy")
            cy.context.set_offline(False)
            expect(cy.locator(".remark")).to_contain_text("You are away")
        for page in reversed(here.values()):
            expect(page.locator(".progress")).to_have_text(f"Round {max(number - 1, 1)} of 10")
            if page is bo:
                press(bo, "#chip-25")
            press(page, "#deal")
        while Table.objects.get().state.played < number:
            if page := here.get(turn()):
                expect(page).to_have_title(re.compile("Your turn"))
                if (page, number) == (cy, 8):
                    held = cy.locator(".box.own").inner_text()
                    cy.reload()
                    expect(cy.locator(".box.own")).to_have_text(held, use_inner_text=True)
                press(page, ANSWER)
            else:
                wait(link, 30)
                ana.request.get(f"{link}?format=json")

    seen = ana.request.get(f"{link}?format=json").json()
    check_books(seen)
    chips = {seat["name"]: f"{seat['chips']:,}" for seat in seen["seats"]}
    assert [each["bets"][each["names"].index("Cy")] for each in seen["played"]] == [10] * 3 + [
        5
    ] * 2 + [10] * 5
    for name, page in pages.items():
        expect(page.locator("#winners")).to_be_visible()
        board = (
            page.locator(f".plaque .chip-board {part}").all_inner_texts() for part in ("bdi", "b")
        )
        assert (dict(zip(*board, strict=True)), page.inner_text("#balance")) == (chips, chips[name])
        assert page.request.get(f"{link}?format=json").json() == seen
    bo.click("#again")
    expect(cy.locator("#again")).to_have_text("Join the rematch")
    cy.click("#again")
    expect(cy.locator("#turn")).to_have_text("Bo starts the game")


@pytest.mark.parametrize(("width", "height"), [(360, 560), (390, 844), (640, 340), (1280, 800)])
def test_every_stage_fits_and_passes_axe(new_page, width, height):
    page = new_page(viewport={"width": width, "height": height})
    link = make(page, "Bartholomew Featherstone", rounds="10", computers="5")
    other = people.Visitor()
    other.home = link[link.index("/table/") :]
    people.join(other, "Wilhelmina van der Waals", other)

    def check(stage, cards=True):
        settled(page)
        found = [page.evaluate(each) for each in (SCROLLS, OUT_OF_REACH, CLIPPED)]
        assert (found, page.evaluate(UNREADABLE) if cards else []) == ([False, [], []], []), stage
        assert violations(page) == [], stage

    for played in 0, 9:
        stack(link, "T T T T T T T 6 6 9 9 9 9 9 9 T T T", played=played, first=0)
        people.bet(other)
        expect(page.locator(".chip-board .has-bet").first).to_be_attached()
        check("bets")
        press(page, "#deal")
        page.click("#hint")
        expect(page.locator(".key.best")).to_be_visible()
        check("a hint")
        press(page, "#move-hit")
        check("waiting")
        people.look(other).move("stand")
        expect(page.locator("#waiting")).to_have_count(0)
        check("the result", cards=not played)
    for path in "results/", "manage/", "screen/", "../new/", "../../friends/":
        page.goto(link + path)
        assert violations(page) == [], path
    stranger = new_page(viewport={"width": width, "height": height})
    stranger.goto(link)
    assert violations(stranger) == []


def test_news_of_others_spares_a_chip_under_the_finger_and_a_reaction_floats_over_its_box(new_page):
    ana, bo, screen = (
        new_page(),
        new_page(viewport=PHONE),
        new_page(viewport={"width": 1920, "height": 1080}),
    )
    link = make(ana)
    join(bo, link, "Bo")
    screen.goto(f"{link}screen/")
    expect(ana.locator(".box")).to_have_count(2)
    ana.evaluate("window.chip = document.getElementById('chip-25')")
    press(bo, "#deal")
    for page in ana, screen, bo:
        page.evaluate(KEEP_BUBBLES)
    bo.click("#react")
    bo.click("[value=luck]")
    for page in ana, screen, bo:
        expect(page.locator(".bubble")).to_have_text("Bo: Good luck!")
    bubble, box = (screen.locator(each).last.bounding_box() for each in (".bubble", ".box"))
    assert box["x"] < bubble["x"] < box["x"] + box["width"]
    expect(screen.locator(".box").last).to_have_attribute("aria-label", "Bo. Bet 10.")
    assert ana.evaluate("chip.isConnected")
    stack(link, "T T 6 T T T")
    ana.evaluate(
        "for (const id of ['chip-25', 'chip-25', 'chip-5', 'deal'])"
        " document.getElementById(id).click()"
    )
    expect(screen.locator(".main small")).to_have_text(["55 in play", "10 in play"])
    assert not screen.evaluate(SCROLLS)


def test_nothing_tells_how_a_round_ends_before_its_cards_land_and_then_all_is_still(new_page):
    ana, screen = (
        new_page(reduced_motion="no-preference", viewport=size)
        for size in ({"width": 390, "height": 844}, DESKTOP)
    )
    link = make(ana)
    bo = people.Visitor()
    bo.home = link[link.index("/table/") :]
    people.join(bo, "Bo", bo)
    stack(link, "T T 6 6 T T T")
    people.bet(bo)
    press(ana, "#deal")
    press(ana, "#move-surrender")
    screen.goto(f"{link}screen/")
    screen.evaluate(KEEP_BUBBLES)
    screen.evaluate(PAUSE_THE_NEXT_CARDS)
    people.look(bo).move("stand")
    screen.wait_for_selector(".flips")
    bo.press("[name=react]")
    expect(screen.locator(".bubble")).to_be_visible()
    assert "Bo’s turn" in screen.inner_text("#turn")
    assert screen.locator("#chips b").all_inner_texts() == ["1,000"] * 2
    screen.click(".felt")
    expect(screen.locator("#chips b")).to_have_text(["1,010", "995"])
    expect(screen.locator("#turn")).to_have_text("Bets are open")

    expect(ana.locator("#chips")).to_have_css("opacity", "1")
    for _ in range(3):
        with ana.expect_response("**/news/*"):
            pass
        assert ana.evaluate("getComputedStyle(document.getElementById('chips')).opacity") == "1"


def test_a_hidden_tabs_title_tells_of_the_turn_and_the_clock_runs_down(new_page):
    ana, bo = new_page(), new_page()
    link = make(ana)
    join(bo, link, "Bo").evaluate("Object.defineProperty(document, 'hidden', {value: true})")
    stack(link, "T T 6 T T T")
    press(bo, "#deal")
    press(ana, "#deal")
    expect(bo.locator("#clock b")).to_have_text(re.compile("^2[0-7]$"), timeout=15_000)
    assert "Your turn" not in bo.title()
    wait(link, 30)
    expect(bo).to_have_title("● Your turn! · Upcard")
    expect(ana.locator(".remark")).to_contain_text("your hand stood")


def test_it_is_played_without_javascript_by_reloading(new_page):
    ana, bo = (new_page(viewport=PHONE, java_script_enabled=False) for _ in range(2))
    link = make(ana)
    join(bo, link, "Bo")
    stack(link, "T T 6 T T T T")
    for page, button in (
        (bo, "#chip-25"),
        (bo, "#deal"),
        (ana, "#deal"),
        (ana, "#hint"),
        (ana, ".key.best"),
        (ana, "#react"),
        (ana, "[value=luck]"),
        (bo, "#refresh"),
    ):
        page.click(button)
    expect(bo.locator("#said")).to_be_visible()
    bo.click("#move-stand")
    expect(bo.locator("#balance")).to_have_text("1,025")


def test_one_tap_on_play_starts_a_tournament_against_computers(new_page):
    page = new_page(viewport=PHONE)
    page.goto("/play/")
    page.get_by_role("button", name="Tournament").click()
    expect(page.locator(".seat.computer")).to_have_count(4)
    with next_revision(page):
        page.keyboard.press("Enter")
    expect(page.locator(".dealer .card").first).to_be_visible()
