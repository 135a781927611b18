"""The main paths on Safari's engine, for `make test-webkit`. Playwright cannot drive Debian's."""

import shutil
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver import Keys
from selenium.webdriver.support.wait import WebDriverWait

from tests.guide.reading import EVERY_PAGE
from tests.support import stacking
from tests.support.browser import CLIPPED_LABELS, OUT_OF_REACH, SMALL_FIELDS

NARROWEST = 450, 640  # Its window's toolbar allows little less.
ANSWER = ".controls :is([value=stand], [value=decline])"


class Window:
    def __init__(self, driver, url):
        self.driver, self.url = driver, url

    def until(self, check):
        wait = WebDriverWait(self.driver, 20, 0.1, ignored_exceptions=[WebDriverException])
        return wait.until(lambda _: check())

    def evaluate(self, script):
        return self.driver.execute_script(f"return {script}")

    def resize(self, width, height):
        toolbar = self.driver.get_window_size()["height"] - self.evaluate("innerHeight")
        self.driver.set_window_size(width, height + toolbar)
        self.until(lambda: self.evaluate("[innerWidth, innerHeight]") == [width, height])

    def open(self, path):
        self.driver.get(self.url + path)

    def shown(self, selector):
        found = self.driver.find_elements("css selector", selector)
        return [each for each in found if each.is_displayed()]

    def find(self, selector):
        return self.until(lambda: self.shown(selector))[0]

    def reads(self, selector, text):
        return self.until(lambda: any(text in each.text for each in self.shown(selector)))

    def click(self, selector):
        self.find(selector)
        self.until(lambda: not self.shown(".settling"))
        control = self.find(selector)
        control.click()
        return control

    def press(self, *selectors):
        """Click each, and wait for the page or the board that it brings."""
        for selector in selectors:
            pressed = self.click(selector)
            self.until(lambda old=pressed: old not in self.shown("a, button"))

    def stack(self, cards, **changes):
        stacking.stack(self.driver.get_cookie("sessionid")["value"], cards, **changes)


@pytest.fixture
def features():
    return "+PopoverAttribute"


@pytest.fixture
def window(server, features):
    program = shutil.which("WebKitWebDriver")
    assert program, "install webkit2gtk-driver"
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(max(Path("/usr/lib").glob("*/webkit*/MiniBrowser")))
    options.add_argument("--automation")
    options.add_argument(f"--features={features}")
    with webdriver.WebKitGTK(options, webdriver.WebKitGTKService(program)) as driver:
        opened = Window(driver, server.url)
        opened.resize(*NARROWEST)
        yield opened


def test_a_round_is_played_and_the_side_opens_and_closes(window):
    window.open("/play/")
    window.stack("8 6 8 T 3 T 9 9")
    window.press("#deal", "#move-split", "#move-double", "#move-stand")
    window.reads(".message", "Dealer busts with 25. You win 30 in all.")
    window.click("#more")
    window.click(".side .close")
    assert window.shown(".side") == []
    window.resize(640, 320)
    assert window.evaluate(OUT_OF_REACH) == []


def test_the_daily_is_played_to_its_score(window):
    window.open("/daily/")
    window.press("#deal")
    for number in range(1, 11):
        window.until(
            lambda n=number: f"Round {n} of" in window.find("main").get_property("textContent")
        )
        while window.find(f"{ANSWER}, #next").get_attribute("id") != "next":
            window.press(ANSWER)
        window.press("#next")
    window.reads(".big-score", "of 10")


def test_a_lesson_is_read_and_its_hands_are_judged(window):
    window.open("/course/awkward/#remember")
    window.press("#next")
    for _ in range(3):
        window.press(ANSWER)
        if window.find(f"{ANSWER}, #next").get_attribute("id") == "next":
            assert window.find(".answer").text
            window.press("#next")
    assert len(window.shown(".pips :is(.right, .wrong)")) == 3


def test_the_guide_fits_and_is_searched_and_an_example_is_played(window):
    for path in EVERY_PAGE:
        window.open(path)
        assert window.evaluate("document.documentElement.scrollWidth") <= NARROWEST[0], path
        assert window.evaluate(SMALL_FIELDS) + window.evaluate(CLIPPED_LABELS) == [], path
    window.find("[type=search]").send_keys("is it rigged", Keys.ENTER)
    window.reads(".results h2", "Does the dealer cheat?")
    window.open("/guide/strategy/")
    window.press("#weak-card-stand")
    window.reads("#try-weak-card", "Dealer busts with 24")


def test_the_pocket_card_has_even_rows_and_can_be_printed(window):
    window.open("/strategy/card/")
    heights = window.evaluate(
        "[...document.querySelector('.pocket table').rows].map((row) => row.offsetHeight)"
    )[1:]
    assert max(heights) - min(heights) <= 3
    assert window.evaluate(CLIPPED_LABELS) == []
    assert window.shown("[data-print]")


@pytest.mark.parametrize("features", ["+PopoverAttribute", "-PopoverAttribute"])
def test_share_opens_and_closes_with_popovers_or_without(window, features):
    window.open("/play/")
    assert window.evaluate("'popover' in document.body") == features.startswith("+")
    assert window.shown(".side .close") == []
    window.stack("T 9 9 9", rounds=19)
    window.press("#deal", "#move-stand")
    window.evaluate("delete Navigator.prototype.clipboard")
    window.click("#share")
    assert window.find("#to-share").value_of_css_property("opacity") == "1"
    assert "110" in window.find("#shared").get_property("value")
    window.click("#to-share button")
    assert window.shown("#shared") == []
