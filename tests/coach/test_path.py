import re
from random import Random

import pytest
from django.utils import timezone

from game.advice.solution_cache import solution_for
from game.coach.course.activities import Exam
from game.coach.course.lessons import lessons
from game.coach.course.plain_words import WORDS
from game.coach.models import Milestone, Sitting
from game.engine.rules import STANDARD, from_query
from guide.learn import LESSONS
from tests.coach.playing import best, player_of, worst
from tests.coach.test_course import ODD, answer_all, sit
from tests.coach.visiting import rehearse
from tests.guide.test_learn import best_line

LAST_HAND = "".join(f"{','.join(best_line(each))}." for each in LESSONS[:-1])
# The glossary's words that plain English, or the game's first hand, does not explain.
JARGON = (
    "hit stand bust hard soft doubl split pair surrender insur push peek charlie blackjack "
    "stiff hole resplit edge"
)


def follow(visitor, selector="#next"):
    return visitor.open(visitor.page.select_one(selector)["href"])


def stages(visitor):
    path = visitor.open("/course/").page.select(".path > li")
    return "".join(
        ">" if li.get("aria-current") else "x" if li.get("class") else "." for li in path
    )


def take_exam(visitor, choose):
    return sit(player_of(visitor), Exam(solution_for(STANDARD)), choose, Random(1))


@pytest.mark.parametrize(
    ("presses", "name"),
    [
        (["#here"], "Standard"),
        (["#unsure"], "Standard"),
        (["#friends"], "Home game"),
        (["#casino", "#usual"], "Las Vegas shoe"),
        (["#casino", "#table-european"], "European"),
    ],
)
def test_it_first_asks_where_you_will_play_and_sets_the_rules(visitor, presses, name):
    assert visitor.open("/course/?rules=standard").text("h1") == "Where will you play?"
    assert "sessionid" not in visitor.client.cookies
    for link in presses[:-1]:
        follow(visitor, link)
    assert visitor.press(presses[-1]).text("#my-rules b") == f"{name} rules"
    assert stages(visitor) == ">...."
    assert visitor.open("/play/").saved.game.rules.name == name


@pytest.mark.long
def test_the_one_next_button_leads_from_the_home_page_to_you_are_ready(visitor):
    follow(follow(visitor.open("/"), "#onward"), "#casino").press("#usual")
    assert follow(visitor).text("h1") == "The first five minutes"
    follow(visitor.open(f"/guide/learn/?hands={LAST_HAND}").press("#lesson-next"))
    while "Lesson" in visitor.text(".eyebrow"):
        follow(answer_all(follow(visitor), best))
    answer_all(visitor.press("#begin"), best)
    assert visitor.text(".ending h2") == "You passed the exam"
    rehearse(follow(visitor).press("#begin"))
    assert visitor.text("h1") == "You are ready"
    assert "play well and lose slowly, not to win" in visitor.text(".banner")
    assert follow(visitor).press("#next").text("h1") == "You are ready"
    assert stages(visitor) == "xxxxx"
    assert follow(visitor.open("/"), "#onward").text("h1") == "The trip"


def test_the_first_five_minutes_count_once_finished_and_then_ask_where(visitor):
    assert visitor.open(f"/guide/learn/?hands={LAST_HAND}.").text("h1") == "You know how to play"
    assert not Milestone.objects.exists()
    finish = visitor.open(f"/guide/learn/?hands={LAST_HAND}").form("#lesson-next")
    follow(visitor.send(*finish).send(*finish)).press("#here")
    assert stages(visitor) == "x>..."
    assert visitor.text("#next") == "Lesson 1: The awkward totals"


@pytest.mark.parametrize(("choose", "then"), [(best, "x>..."), (worst, ">....")])
def test_the_first_five_minutes_can_be_tested_out_of(visitor, choose, then):
    visitor.open("/course/").press("#friends")
    step = answer_all(follow(visitor, "#first-minutes .test"), choose).page.select_one("#next")
    assert stages(visitor) == then
    assert visitor.page.select_one("#next")["href"] == step["href"]


@pytest.mark.long
def test_ready_takes_the_exam_and_the_rehearsal_and_a_pass_is_kept(visitor):
    visitor.open("/course/").press("#here")
    assert take_exam(visitor, best).passed
    assert not take_exam(visitor, worst).passed
    assert (stages(visitor), visitor.text("h1")) == ("xxx>.", "Learn")
    rehearse(follow(visitor, "#rehearsal .test").press("#begin"))
    assert (stages(visitor), visitor.text("h1")) == ("xxxx>", "You are ready")
    assert visitor.open("/course/?rules=vegas").text("h1") == "Learn"


@pytest.mark.parametrize(
    ("activity", "then"), [("lesson:awkward", "x>..."), ("test:strong", "x>..."), ("exam", "xxx>.")]
)
def test_a_pass_as_1_1_0_stored_it_keeps_its_place(visitor, activity, then):
    row = {"rules": "rules=standard", "moved_at": timezone.now(), "ended": True, "passed": True}
    Sitting.objects.create(player_id=player_of(visitor.open()), activity=activity, **row)
    assert stages(visitor) == then
    assert len(visitor.page.select(".lessons .done")) == (activity != "exam")


def test_someone_with_lessons_behind_them_is_not_asked_or_sent_back(visitor):
    answer_all(visitor.open("/course/awkward/test/"), worst)
    assert stages(visitor) == ".>..."


def test_the_trip_is_priced_at_a_casino_even_for_a_home_game(visitor):
    assert "Las Vegas shoe" in visitor.open("/course/trip/?rules=home").text("#bring caption")
    bring = visitor.open("/course/trip/?rules=tough").text("#bring tbody tr:nth-child(3)").split()
    planned = visitor.fetch("/bankroll/?rules=tough&bet=25&hours=3&format=json").json()
    assert bring == ["25", f"{planned['needed']['0.05']:,}", f"{-planned['expected']:.0f}"]


@pytest.mark.parametrize("query", ["rules=vegas", "rules=european&surrender=yes", *ODD])
@pytest.mark.long
def test_a_lesson_opens_with_cards_and_explains_each_word_before_it_is_used(visitor, query):
    for lesson in lessons(solution_for(from_query(query))):
        page = visitor.open(f"/course/{lesson.key}/?{query}").page
        first = page.select_one("main :is(.card, .point)")
        assert first.find_parent(id="opening"), lesson.key
        opening, explained = visitor.text("#opening p"), visitor.text(".words dt").lower()
        assert "%" not in opening
        heading, about = visitor.text("h1").lower(), visitor.text(".about").lower()
        for word in JARGON.split():
            used = re.compile(rf"\b{word}", re.IGNORECASE).search
            assert not used(opening), (lesson.key, word)
            assert f"“{word}" in about or not used(heading + about), (lesson.key, word)
            assert word in explained or not used(visitor.text(".point, .case")), (lesson.key, word)


def test_no_meaning_leans_on_another_word_of_the_game():
    for word in WORDS:
        assert not any(re.search(rf"\b{other}", word.meaning) for other in JARGON.split()), word
