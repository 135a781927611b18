import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, printed_pages, violations


def test_the_chart_and_its_address_follow_the_form(page):
    page.goto("/strategy/")
    surrender = page.get_by_label("Surrender", exact=True)
    surrender.focus()
    surrender.select_option("no")
    expect(page).to_have_url(re.compile(r"/strategy/\?rules=standard&surrender=no$"))
    expect(page.locator(".grid .surrender")).to_have_count(0)
    expect(page.locator("#readout")).to_have_text("Custom: House edge 0.40%")
    expect(surrender).to_be_focused()

    page.locator(".hard a").first.focus()
    for key in ("ArrowDown", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#answer h2")).to_have_text("Hard 9 against a 3")
    page.go_back()
    expect(surrender).to_have_value("no")


def test_the_second_rules_change_the_comparison(new_page):
    page = new_page(viewport=PHONE)
    page.goto("/strategy/")
    page.get_by_role("navigation", name="Compare with").get_by_text("Standard").click()
    page.get_by_text("Change the second rules").click()
    page.locator("#rule-vs_soft17").select_option("hit")
    expect(page.locator(".comparison tfoot")).to_contain_text("Costs 0.20")
    expect(page.locator("#readout")).to_be_in_viewport()
    assert page.url.endswith("?rules=standard&vs_rules=vegas")


def test_quick_taps_on_the_picker_all_count(new_page):
    page = new_page(viewport=PHONE)
    page.goto("/hand/")
    page.evaluate("for (const rank of '88T') document.getElementById(`add-${rank}`).click()")
    expect(page.locator("#answer h2")).to_have_text("A pair of 8s against a 10")
    expect(page.locator(".call")).to_be_in_viewport()
    page.get_by_role("textbox", name="Cards seen").fill("x")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("“X” is not a card")
    page.get_by_role("textbox", name="Cards seen").fill("5 5")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile(r"\?rules=standard&hand=8S,8H&up=TD&seen=5,5$"))
    page.get_by_role("button", name="Take away eight of hearts").press("Enter")
    expect(page.locator("#to-hand")).to_be_focused()


def test_both_forms_work_without_a_script(new_page):
    page = new_page(java_script_enabled=False, viewport=PHONE)
    page.goto("/strategy/?rules=classic")
    page.click("#rules-named")
    page.get_by_text("Paste a sign").click()
    page.get_by_label("Surrender", exact=True).select_option("yes")
    page.get_by_role("button", name="Use these rules").click()
    expect(page.locator(".grid .surrender")).to_have_count(4)
    page.goto("/hand/?hand=T,6&add=")
    page.get_by_role("button", name="Add six").click()
    expect(page.locator(".verdict b")).to_have_text("Stand")


@pytest.mark.parametrize("query", ["rules=vegas", "decks=1&peek=no&soft17=hit"])
def test_the_wordiest_pocket_cards_print_within_their_edges(page, query):
    page.goto(f"/strategy/card/?{query}")
    page.emulate_media(media="print")
    spilt = "faces => faces.map(face => face.scrollHeight - face.clientHeight)"
    assert page.locator(".face").evaluate_all(spilt) == [0, 0]


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_a_chart_prints_on_one_page_in_greys(new_page, paper):
    page = new_page(color_scheme="dark")
    for query in ("rules=standard", "charlie=7&vs_charlie=6"):
        page.goto(f"/strategy/?{query}")
        assert printed_pages(page, format=paper) == 1
    page.emulate_media(media="print")
    colours = page.locator(".grid td").evaluate_all(
        "cells => cells.map(c => getComputedStyle(c)).flatMap(s => [s.color, s.backgroundColor])"
    )
    assert colours
    assert all(len(set(re.findall(r"\d+", colour)[:3])) == 1 for colour in colours)


@pytest.mark.parametrize(
    ("address", "scheme"),
    [
        ("/strategy/?vs_rules=classic", "light"),
        ("/strategy/", "dark"),
        ("/hand/?hand=8,8&up=A&seen=5,5,K", "light"),
        ("/hand/?hand=7,5,4&up=K", "dark"),
    ],
)
def test_the_pages_fit_a_phone_and_pass_axe(new_page, address, scheme):
    page = new_page(viewport=PHONE, color_scheme=scheme)
    page.goto(address)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    assert violations(page) == []


@pytest.mark.parametrize("width", [320, 350, 375])
def test_the_total_leaves_the_name_of_the_hand_clear(new_page, width):
    page = new_page(viewport={"width": width, "height": 640})
    page.goto("/hand/?hand=T,6&up=T")
    total = page.locator(".for-hand .count").bounding_box()
    name = page.locator(".for-hand label").evaluate(
        "label => { const words = new Range(); words.selectNode(label.lastChild);"
        " return words.getBoundingClientRect().toJSON() }"
    )
    assert total["x"] >= name["right"] or total["y"] >= name["bottom"]
