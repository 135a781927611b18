"""The way round: the header, the home page, and each ending's next step."""

import re
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.conf import settings

from tests.accounts.people import PASSWORD, at, member
from tests.coach.playing import best
from tests.coach.test_course import answer_all
from tests.friends.challenges.people import at_daily, make, play
from tests.friends.tables import people as tables

MAIN_PAGES = """
    / /play/ /play/rules/ /daily/ /challenge/new/ /table/new/ /friends/ /course/ /guide/learn/
    /course/exam/ /course/rehearsal/ /course/trip/ /practice/ /practice/count/ /guide/ /guide/faq/
    /guide/side-bets/ /strategy/ /hand/ /replay/ /indices/ /bankroll/ /fair/ /records/
    /strategy/card/ /accounts/login/
"""

# A name that the site does not use, and the one that it does.
OTHER_NAMES = {
    r"\b[Tt]he course\b": "Learn",
    "Learn in five minutes": "The first five minutes",
    "Test me|Test(ing)? out": "Test to skip",
    "Your chart": "Your progress",
    "Every decision|decisions (were right|count)": "moves",
    r">\s*(The s|S)trategy chart\s*<": "The chart",
    r"\b(have|Their|most) misses\b|missed hands? to": "mistakes",
}


def links(visitor, within=""):
    return {urlsplit(each["href"]).path for each in visitor.page.select(f"{within} a[href^='/']")}


def onward(visitor):
    (button,) = visitor.open("/").page.select("main .button")
    return " ".join(button.text.split()), button["href"]


@pytest.mark.parametrize("answered", [False, True])
def test_every_main_page_is_two_taps_from_any_other_by_the_header(visitor, answered):
    if answered:
        visitor.open("/course/").press("#here")
    header = links(visitor.open("/"), ".masthead")
    near = header.union(*(links(visitor.open(path)) for path in header - {"/records/"}))
    assert set(MAIN_PAGES.split()) - near == set()
    for path in MAIN_PAGES.split() if answered else ():
        assert links(visitor.open(path), ".masthead") == header, path
        assert (
            visitor.text(".masthead nav > :is(a, button)") == "Play Learn Daily Friends Guide You"
        )


@pytest.mark.parametrize(
    ("path", "entry"),
    [("/", ""), ("/guide/learn/", "Learn"), ("/daily/", "Daily"), ("/table/new/", "Friends")],
)
def test_the_header_marks_where_you_are(visitor, path, entry):
    assert visitor.open(path).text(".masthead [aria-current]") == entry


def test_signing_in_from_learn_leads_back_to_it(visitor):
    member()
    link = visitor.open("/course/awkward/").page.select("#menu a")[-1]["href"]
    assert at(visitor.open(link).press("#sign-in", login="Ada", password=PASSWORD)) == "/course/"


def test_each_idea_has_one_name():
    for template in Path(settings.ASSETS, "templates").rglob("*.html"):
        text = re.sub(r"\{#.*?#\}", "", template.read_text(encoding="utf-8"))
        assert [name for other, name in OTHER_NAMES.items() if re.search(other, text)] == [], (
            template
        )


def test_a_newcomer_has_one_button_and_then_the_path(visitor):
    assert onward(visitor) == ("Start learning", "/course/")
    visitor.open("/course/").press("#here")
    assert onward(visitor) == ("Play the first five minutes", "/guide/learn/")


def test_a_returning_player_gets_what_they_last_left_waiting(visitor):
    visitor.open("/play/?game=points").play("T 9 6 9").open("/play/?game=chips")
    assert onward(visitor) == ("Back to your game", "/play/?game=points")
    answer_all(visitor.open("/course/awkward/test/"), best)
    assert onward(visitor)[0].startswith("Lesson 2")
    play(at_daily(visitor), 2)
    assert onward(visitor) == ("Play the daily", "/daily/")
    assert "You have played 2 of its ten" in visitor.text("main")
    table = tables.make("Ana", visitor).home
    assert onward(visitor) == ("Back to the table", table)
    visitor.open("/play/?game=points").move("stand")
    assert onward(visitor) == ("Back to your game", "/play/?game=points")


@pytest.mark.long
def test_with_nothing_left_waiting_it_offers_the_daily_and_then_a_new_game(db):
    ana = make(rounds="5")
    assert onward(ana) == ("Back to the challenge", ana.home)
    play(ana.open(ana.home), 5)
    ana.open("/play/?game=points").stack(rounds=19).play("T 9 T 9", "stand")
    assert onward(ana)[0] == "Play the daily"
    play(at_daily(ana), 10)
    ana.open(onward(ana)[1])
    assert (ana.page.select(".closing"), ana.balance) == ([], "100")


@pytest.mark.parametrize(
    ("cards", "step"), [("T 9 T 9", "Play again"), ("5 9 4 9", "Review your mistake")]
)
def test_a_game_ends_in_the_step_that_fits_its_play(visitor, cards, step):
    visitor.open("/play/?game=points").stack(rounds=19).play(cards, "stand")
    assert visitor.text(".controls .deal") == f"{step} ↵"
    assert visitor.press("#again").balance == "100"
