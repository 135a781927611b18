from playwright.sync_api import expect

from tests.support.browser import PHONE, violations

ANSWER = ".controls :is([value=stand], [value=decline])"


def stand(page):
    """Until the round is over."""
    expect(page.locator(ANSWER)).to_be_visible(timeout=15_000)
    while page.locator(ANSWER).count():
        turn = page.input_value(".controls [name=turn]")
        page.click(ANSWER)
        expect(page.locator(f".controls [name=turn][value='{turn}']")).to_have_count(0)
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
            with page.expect_response("**/daily/**"):
                page.keyboard.press(key)
            expect(page.locator(".settling")).to_have_count(0)
        expect(page.locator("#next")).to_be_focused()
        expect(page.locator(".settling")).to_have_count(0)
        page.keyboard.press("Enter")
    page.click("#share")
    expect(page.locator("#share")).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()").startswith("Upcard daily")
    assert found + violations(page) == []
