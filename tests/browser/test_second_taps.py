"""Nothing unseen or just arrived acts, and a button that is drawn as ready does."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_table import sit
from tests.support.browser import move, next_revision, settled, stack, stop_motion

PHONE = {"width": 390, "height": 844}

# Asks every 50 ms what a tap on the same spot would press, and lists all but the same button.
WATCH = """([x, y]) => new Promise((done) => {
  const at = () => document.elementFromPoint(x, y).closest("a, button, label");
  const first = at(), subject = table.dataset.subject, pressable = new Set();
  addEventListener("click", () => {
    const tapped = performance.now();
    const timer = setInterval(() => {
      const after = performance.now() - tapped, now = at();
      if (after > 1200) return clearInterval(timer), done([...pressable]);
      const same = now?.id === first.id && (table.dataset.subject === subject || after > 550);
      if (now && !now.disabled && !same) pressable.add(now.outerHTML.slice(0, 60));
    }, 50);
  }, { once: true, capture: true });
  window.watching = true;
})"""

# Every 400 ms, presses the next move if it is drawn as ready, and notes those that did nothing.
QUICK_PLAYER = """([moves, byKey]) => new Promise((done) => {
  const lost = [];
  let sent = 0;
  addEventListener("htmx:beforeSend", () => sent++);
  const timer = setInterval(() => {
    if (!moves.length) return clearInterval(timer), done(lost);
    const button = document.querySelector(`[name=move][value=${moves[0]}]:enabled`);
    if (!button || getComputedStyle(button).opacity < 0.5) return;
    const { x, y, width, height } = button.getBoundingClientRect(), before = sent;
    const at = { clientX: x + width / 2, clientY: y + height / 2 };
    const key = new KeyboardEvent("keydown", { key: button.dataset.key, bubbles: true });
    const tap = new MouseEvent("click", { ...at, detail: 2, bubbles: true, cancelable: true });
    if (byKey) document.body.dispatchEvent(key);
    else document.elementFromPoint(at.clientX, at.clientY).dispatchEvent(tap);
    if (sent === before) lost.push(moves[0]);
    moves.shift();
  }, 400);
})"""


def tap_and_watch(page, button, across):
    settled(page)
    box = page.locator(f"[name=move][value={button}]").bounding_box()
    spot = box["x"] + across * box["width"], box["y"] + box["height"] / 2
    page.evaluate(f"spot => {{ window.found = ({WATCH})(spot); }}", spot)
    with next_revision(page):
        page.touchscreen.tap(*spot)
    return page.evaluate("found")


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_second_tap_after_any_move_presses_nothing_new(new_page, motion):
    page = sit(new_page(viewport=PHONE, has_touch=True, reduced_motion=motion))
    rounds = {
        "K 6 Q T 9": [("deal", 0.9), ("stand", 0.8)],
        "6 6 5 T 9 9": [("deal", 0.1), ("double", 0.5)],
        "8 A 8 9 3 K T": [
            ("deal", 0.5),
            ("decline", 0.5),
            ("split", 0.5),
            ("hit", 0.5),
            ("stand", 0.3),
        ],
        "T T 6 9": [("deal", 0.9), ("surrender", 0.5)],
    }
    for number, (cards, taps) in enumerate(rounds.items(), start=16):
        stack(page, cards, rounds=number)
        assert [tap_and_watch(page, *tap) for tap in taps] == [[]] * len(taps), cards
    expect(page.locator(".closing")).to_be_visible()


@pytest.mark.parametrize(("motion", "by_key"), [("no-preference", False), ("reduce", True)])
def test_a_player_who_presses_every_400_ms_on_what_they_see_loses_no_press(
    new_page, motion, by_key
):
    page = new_page(viewport=PHONE, reduced_motion=motion)
    sit(page, "T A T 7  2 9 3 T 2 4 T  8 6 8 T 3 T 9 9")
    moves = [
        "deal",
        "decline",
        "stand",
        "deal",
        "hit",
        "hit",
        "hit",
        "deal",
        "split",
        "double",
        "stand",
    ]
    assert page.evaluate(QUICK_PLAYER, [moves, by_key]) == []
    expect(page.locator("#balance")).to_have_text("150")


def test_stand_is_not_under_the_finger_that_declined(new_page):
    page = sit(new_page(viewport=PHONE), "T A T 7")
    move(page, "deal")
    decline, stand = (page.locator(f"#move-{it}").bounding_box() for it in ("decline", "stand"))
    assert decline["y"] + decline["height"] < stand["y"]


@pytest.mark.parametrize("key", ["s", "Enter"])
def test_a_key_pressed_twice_acts_on_no_hand_that_was_not_seen(new_page, key):
    page = sit(new_page(), "8 6 8 T T T 9")
    move(page, "deal", "split")
    settled(page)
    page.focus("#move-stand")
    page.evaluate(
        """key => addEventListener("htmx:afterSettle", () => setTimeout(() => {
          const stand = document.getElementById("move-stand");
          window.drawn = getComputedStyle(stand).opacity;
          addEventListener("htmx:beforeSend", () => (window.drawn = "sent"));
          if (key === "Enter") stand.click();
          else stand.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
        }), { once: true })""",
        key,
    )
    page.keyboard.press(key)
    assert page.wait_for_function("() => window.drawn").json_value() == "0.45"
    settled(page)
    move(page, "stand")
    expect(page.locator("#balance")).to_have_text("120")


def test_a_tap_on_the_felt_finishes_the_motion_and_a_key_presses_nothing_unseen(new_page):
    page = sit(new_page(viewport=PHONE, reduced_motion="no-preference"), "K 6 Q T 9 K 6 Q T")
    stop_motion(page)
    move(page, "deal")
    expect(page.locator("#move-stand")).to_have_css("opacity", "0")
    page.keyboard.press("r")
    expect(page.locator("#move-stand")).to_have_css("opacity", "1")
    move(page, "stand")
    page.mouse.click(200, 400)
    expect(page.locator(".message")).to_have_css("opacity", "1")
    expect(page.locator(".message")).to_contain_text("You win 10.")


def test_keys_outlast_a_setting_and_enter_on_undo_never_deals(page):
    sit(page, "T 9 9 9", "/play/?game=chips")
    with next_revision(page):
        page.click("#chip-25")
    move(page, "deal")
    page.click("#more")
    page.focus("#counting")
    with next_revision(page):
        page.keyboard.press("s")
    expect(page.locator("#counting")).to_have_value("off")
    with next_revision(page):
        page.click("#chip-5")
    page.focus("#undo")
    with next_revision(page):
        page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    with next_revision(page):
        page.click("#chip-25")
    expect(page.locator(".message")).to_have_text("Your bet: 25.")


@pytest.mark.parametrize("path", ["/play/", "/daily/"])
def test_the_buttons_arrive_as_the_last_card_lands(new_page, path):
    page = new_page(viewport=PHONE, reduced_motion="no-preference")
    page.goto(path)
    page.click("#deal")
    delay = "it => getComputedStyle(it).animationDelay"
    landed = page.locator(".felt.l4 .message, .felt.l5 .message").evaluate(delay)
    assert page.locator(".controls .key").first.evaluate(delay) == landed != "0s"
