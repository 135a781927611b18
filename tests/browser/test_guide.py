import pytest
from playwright.sync_api import expect

from guide.learn import LESSONS
from tests.guide.reading import EVERY_PAGE, UNUSUAL
from tests.guide.test_learn import best_line
from tests.support.browser import (
    DESKTOP,
    PHONE,
    printed_pages,
    second_click,
    settled,
    stopped_clock,
    violations,
)

STATES = [
    "/guide/double-split-surrender/?example=split&moves=split,hit",
    f"/guide/rule-variations/?{UNUSUAL[0]}",
    "/guide/learn/?hands=hit",
    "/guide/learn/?hands=hit.stand.hit.stand.stand.stand.insure,stand..",
    "/guide/relatives/?puzzle=switch&choice=keep",
    "/guide/spanish-21/?example=rescue&moves=double",
    "/guide/free-bet/?example=free-hand&moves=split,stand",
    "/guide/?rules=spanish",
    "/guide/learn/?rules=free-bet",
    "/guide/search/?q=ace",
    "/no-such-page/",
]


@pytest.mark.parametrize(("viewport", "scheme"), [(PHONE, "light"), (DESKTOP, "dark")])
def test_axe_finds_nothing_and_nothing_scrolls_sideways(new_page, viewport, scheme):
    page, found = new_page(viewport=viewport, color_scheme=scheme), []
    for path in (*EVERY_PAGE, *STATES):
        page.goto(path)
        # The rule picker is the same on every page, so it is opened on the first alone.
        folds = "details" if path == EVERY_PAGE[0] else "details:not(.rules-picker)"
        page.eval_on_selector_all(folds, "folds => folds.forEach(fold => fold.open = true)")
        found += [f"{path} {violation}" for violation in violations(page)]
        assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"], path
    assert found == []


@pytest.mark.parametrize("scripts", [True, False], ids=["scripts", "no scripts"])
def test_an_example_is_played_where_it_stands(new_page, scripts):
    page = new_page(viewport=PHONE, java_script_enabled=scripts)
    page.goto("/guide/strategy/?rules=tough")
    example = page.locator("#try-weak-card")
    example.evaluate("example => example.scrollIntoView()")
    page.click("#weak-card-hit")
    expect(example).to_contain_text("standing beats hitting")
    expect(example.locator(".message")).to_be_in_viewport()
    page.click("#weak-card-again")
    page.click("#weak-card-stand")
    expect(example).to_contain_text("Dealer busts with 24")
    assert ("example=" in page.url) is not scripts
    assert page.context.cookies() == []


def test_an_example_keeps_the_focus_and_is_read_out(page):
    page.goto("/guide/how-to-play/")
    page.focus("#first-hit-hit")

    def enter():
        # Buttons that have only just arrived take no Enter.
        settled(page)
        page.keyboard.press("Enter")

    for total in ("Hard 12", "Hard 19"):
        enter()
        expect(page.locator("#announce")).to_contain_text(total)
        expect(page.locator("#first-hit-hit")).to_be_focused()
    page.keyboard.press("Tab")
    enter()
    expect(page.locator("#announce")).to_contain_text("You win 10. Best move. Hard 19 against an 8")
    expect(page.locator("#first-hit-again")).to_be_focused()
    enter()
    expect(page.locator("#first-hit-hit")).to_be_focused()


def test_a_double_click_does_not_wipe_the_result(page):
    page.goto("/guide/double-split-surrender/")
    with stopped_clock(page) as clock:
        page.click("#double-double")
        expect(page.locator("#double-again")).to_be_visible()
        asked = []
        page.on("request", lambda request: asked.append(request.url))
        clock.run_for(300)
        second_click(page)
    page.click("#split-stand")
    expect(page.locator("#split-again")).to_be_visible()
    assert [url for url in asked if "example=double" in url] == []


@pytest.mark.parametrize("scripts", [True, False], ids=["scripts", "no scripts"])
def test_the_guided_game_leads_from_the_home_page_to_the_table(new_page, scripts):
    page = new_page(viewport=PHONE, java_script_enabled=scripts)
    page.goto("/")
    for button in "#onward", "#here", "#next":
        page.click(button)
    for lesson in LESSONS:
        expect(page.locator("#lesson h2")).to_have_text(lesson.title)
        for made, move in enumerate(best_line(lesson), start=1):
            expect(page.locator(f"#lesson-{move}")).to_be_in_viewport(ratio=1)
            page.click(f"#lesson-{move}")
            expect(page.locator(".verdicts > .right")).to_have_count(made)
        page.click("#lesson-next")
    expect(page.locator("h1")).to_have_text("You know how to play")
    page.reload()
    page.click("#to-table")
    expect(page.locator("#balance")).to_have_text("100")


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_score_sheet_prints_on_one_page_under_the_wordiest_rules(page, paper):
    page.goto("/guide/score-sheet/?charlie=5&double=10-11&peek=no&shuffle=quarter")
    expect(page.get_by_role("button", name="Print this sheet")).to_be_visible()
    margin = dict.fromkeys(("top", "right", "bottom", "left"), "15mm")
    assert printed_pages(page, format=paper, margin=margin) == 1


def test_in_learn_the_reason_for_a_move_is_on_the_smallest_screen(new_page):
    page, earlier = new_page(viewport={"width": 360, "height": 560}), ""
    for lesson in LESSONS[:-1]:
        for move in set(lesson.offered) & set(lesson.play(100, ())[0].legal):
            page.goto(f"/guide/learn/?hands={earlier}{move}")
            expect(page.locator(".verdicts > li").first).to_be_in_viewport(ratio=1)
            expect(page.locator(".controls .key:enabled").last).to_be_in_viewport(ratio=0.9)
        earlier += ",".join(best_line(lesson)) + "."


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_a_chapter_has_one_search_box_on_its_first_screen(new_page, viewport):
    page = new_page(viewport=viewport)
    page.goto("/guide/dealer/")
    expect(page.get_by_role("searchbox")).to_be_in_viewport()
    page.get_by_role("searchbox").fill("is it rigged")
    page.keyboard.press("Enter")
    expect(page.locator(".results h2").first).to_have_text("Does the dealer cheat?")


def test_side_bets_are_dealt_in_place_and_read_out(page):
    page.goto("/guide/side-bets/")
    page.focus("#deal-10")
    for deals in (10, 20):
        page.keyboard.press("Enter")
        expect(page.locator("#announce")).to_contain_text(f"Deal {deals}:")
        expect(page.locator("#deal-10")).to_be_focused()
