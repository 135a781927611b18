import os
import re
import shutil
from contextlib import contextmanager

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.support import stacking

ON_FIREFOX = os.environ.get("TEST_BROWSER") == "firefox"

PHONE = {"width": 360, "height": 640}
DESKTOP = {"width": 1280, "height": 800}

# Scripts that list what is wrong with a page's layout, in any browser.
SMALL_FIELDS = """[...document.querySelectorAll(
  'select, textarea, input:not([type=hidden], [type=radio], [type=checkbox])'
)].filter((field) => parseFloat(getComputedStyle(field).fontSize) < 16).map(({ name }) => name)"""
CLIPPED_LABELS = """[...document.querySelectorAll(':is(.grid, .pocket) tbody th')]
.filter((label) => {
  const words = new Range();
  words.selectNodeContents(label);
  const room = label.clientWidth - parseFloat(getComputedStyle(label).paddingRight);
  return words.getBoundingClientRect().width > room + 1 && label.clientWidth;
}).map((label) => label.textContent)"""
OUT_OF_REACH = """[...document.querySelectorAll(':is(.status, .controls, .aids) :is(a, button)')]
.filter((control) => {
  const { x, y, width, height } = control.getBoundingClientRect();
  const on = (down) => document.elementFromPoint(x + width / 2, y + down);
  const reached = (down) => on(down) && (control.contains(on(down)) || on(down).contains(control));
  return width && !(reached(3) && reached(height - 3) && x + width <= innerWidth);
}).map((control) => control.textContent.trim())"""

QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


def skip_outside_ci(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def needs_chromium(what):
    if ON_FIREFOX:
        pytest.skip(f"Debian's Firefox cannot be driven to {what}")


def devtools(page):
    needs_chromium("speak Chromium's own protocol")
    return page.context.new_cdp_session(page)


def printed_pages(page, **options):
    needs_chromium("print")
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(**options)))


def launch(playwright):
    if ON_FIREFOX:
        program = shutil.which("firefox-esr") or shutil.which("firefox")
        return playwright.firefox.launch(
            channel="moz-firefox",
            executable_path=program,
            firefox_user_prefs={"ui.prefersReducedMotion": 1, "ui.useOverlayScrollbars": 1},
        )
    return chromium(playwright.chromium)


def chromium(browser_type, **options):
    needs_chromium("start as Chromium does")
    installed = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    program = next(installed, browser_type.executable_path)
    if not shutil.which(program):
        skip_outside_ci("no browser: install chromium to run the browser tests")
    return browser_type.launch(executable_path=program, args=QUIET, **options)


def violations(page):
    """What axe finds on the page, as lines to read."""
    settled(page)
    options = {"rules": {"target-size": {"enabled": True}}, "resultTypes": ["violations"]}
    found = Axe().run(page, options=options)
    return [
        f"{violation['id']}: {node['target']} {node['failureSummary']}"
        for violation in found.response["violations"]
        for node in violation["nodes"]
    ]


def settled(page):
    """Wait until every button is drawn as ready."""
    page.locator(".settling").first.wait_for(state="detached")


@contextmanager
def stopped_clock(page):
    """The page's time passes only by `run_for`, so a slow machine cannot part two taps."""
    # A minute ahead, since it refuses a moment that has passed.
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    yield page.clock
    page.clock.resume()


def stop_motion(page):
    """Cards stay in the air until they are skipped, however slow the machine is."""
    devtools(page).send("Animation.setPlaybackRate", {"playbackRate": 0})


def second_click(page):
    """The other half of a double click, where the mouse already is."""
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)


def land(page):
    page.evaluate("document.getAnimations().forEach((motion) => motion.finish())")


def move(page, *moves):
    """Press each move's button, and wait for the table that it brings."""
    for name in moves:
        with next_revision(page):
            page.click(f"button[name=move][value={name}]")


@contextmanager
def next_revision(page):
    settled(page)
    revision = page.input_value(".controls [name=revision]")
    yield
    page.locator(f".controls [name=revision]:not([value='{revision}'])").wait_for(state="attached")


def stack(page, cards="", **changes):
    key = next(each["value"] for each in page.context.cookies() if each["name"] == "sessionid")
    stacking.stack(key, cards, **changes)
