from datetime import timedelta
from itertools import groupby
from random import Random
from unittest.mock import Mock

import pytest
from django.utils import timezone

from game.advice.prospects import by_the_chart
from game.advice.solution_cache import MOST_SOLUTIONS, solution_for
from game.coach import syllabus
from game.coach.course import progress
from game.coach.course.activities import Exam, LessonHands, LessonTest
from game.coach.course.lessons import lessons, taught
from game.coach.course.path import next_step
from game.coach.drill_hand import DrillHand
from game.coach.key_points import point_of
from game.coach.models import Sitting
from game.coach.practice import sittings
from game.coach.question import Answer, answers_of
from game.coach.syllabus import cell_of
from game.engine.moves import Move
from game.engine.rules import CHOICES, NAMED, RELATIVES, STANDARD, from_query
from game.records.models import Player
from game.solver import Solution
from tests.accounts.people import member, sign_in
from tests.coach.playing import best, worst
from tests.coach.test_practice import dealt, press_next

ODD = ["rules=home", "rules=six-five", "peek=no&double=none&hands=1&blackjack=1:1&charlie=7"]


def copies_the_dealer(state):
    if state.decision.is_insurance:
        return Move.DECLINE
    return Move.HIT if state.rules.dealer_draws(state.hand.total) else Move.STAND


class Learner:
    """Knows only the sentences that they have read, and forgets one now and then."""

    def __init__(self, solution, seed):
        self.solution, self.chance, self.known = solution, Random(seed), set()

    def __call__(self, state):
        point = point_of(self.solution, cell_of(self.solution, state.decision))
        if point is None or (point.text in self.known and self.chance.random() > 0.06):
            return by_the_chart(self.solution, state.decision)
        return copies_the_dealer(state)


def sit(player, activity, choose, chance):
    """A whole sitting, without its pages."""
    sitting = sittings.begin(player, activity)
    while not sitting.ended:
        study = sittings.study(player, activity, sitting)
        study.random.seed(chance.random())
        position = activity.next_hand(study)
        state = position.round(activity.rules)
        skill = study.skills.get(cell_of(activity.solution, state.decision))
        revision = str(skill.drilled if skill else 0)
        sitting = sittings.answer(player, activity, position, choose(state), revision)
    return sitting


def answer_all(visitor, choose):
    while visitor.moves or visitor.page.select(".answer"):
        visitor.move(choose(dealt(visitor))) if visitor.moves else press_next(visitor)
    return visitor


@pytest.mark.parametrize("name", ["standard", "vegas"])
def test_about_ten_short_lessons_the_costliest_first(name):
    course = lessons(solution_for(NAMED[name]))
    assert 9 <= len(course) <= 12
    assert all(1 <= len(each.points) <= 3 for each in course)
    assert course[0].key == "awkward"
    firsts = [each.matters for each in course if not each.key[-1].isdigit()]
    assert firsts[0] == max(firsts)


@pytest.mark.parametrize(
    "query", [*ODD, *(pytest.param(f"rules={key}", marks=pytest.mark.long) for key in RELATIVES)]
)
def test_under_odd_rules_every_lesson_has_true_examples_and_hands(db, query):
    solution, player = solution_for(from_query(query)), Player.objects.create().pk
    for lesson in lessons(solution):
        for point, examples in taught(solution, lesson):
            assert {each.why.best for each in examples} <= {topic.move for topic in point.topics}
        activity = LessonHands(solution, lesson)
        first = activity.next_hand(sittings.study(player, activity, None))
        assert cell_of(solution, first.round(solution.rules).decision) in lesson.topics


@pytest.mark.parametrize(("name", "seed"), [("standard", 1), ("vegas", 2)])
@pytest.mark.long
def test_a_learner_who_forgets_now_and_then_passes_within_400_hands(db, name, seed):
    solution, player = solution_for(NAMED[name]), Player.objects.create().pk
    learner, hands = Learner(solution, seed), 0
    while not (course := progress.course(player, solution.rules)).examined and hands <= 400:
        activity = Exam(solution)
        for place in course.places:
            if place == course.waiting:
                learner.known |= {point.text for point in place.lesson.points}
                activity = LessonHands(solution, place.lesson)
        answers = answers_of(sit(player, activity, learner, learner.chance))
        hands += len(answers)
        charted = (solution_move(solution, each) for each in answers)
        assert max(len(list(run)) for _, run in groupby(charted)) <= 4
    assert course.examined
    assert hands <= 400


def solution_move(solution, answer):
    return by_the_chart(solution, DrillHand.restored(answer.hand).round(solution.rules).decision)


@pytest.mark.parametrize("seed", range(2))
def test_guessing_and_copying_the_dealer_come_nowhere_near(db, seed):
    chance, exam = Random(seed), Exam(solution_for(STANDARD))
    for choose in copies_the_dealer, lambda state: chance.choice(state.legal):
        sitting = sit(Player.objects.create().pk, exam, choose, chance)
        assert sum(each.right for each in answers_of(sitting)) < 35
        assert not sitting.passed


@pytest.mark.parametrize("seed", range(3))
def test_someone_who_never_splits_does_not_pass(db, seed):
    solution = solution_for(NAMED["vegas"])

    def choose(state):
        move = by_the_chart(solution, state.decision)
        return Move.STAND if move is Move.SPLIT else move

    assert not sit(Player.objects.create().pk, Exam(solution), choose, Random(seed)).passed


def test_a_sentence_comes_with_its_exceptions_and_is_held_against_the_likely_slip():
    solution = solution_for(NAMED["vegas"])
    shown = {
        point.text: (point, cases)
        for each in lessons(solution)
        for point, cases in taught(solution, each)
    }
    high, (case,) = shown["Stand on hard 17 or more."]
    assert "Surrender hard 17 against an ace." in high.aside
    assert case.facing.startswith("Hard 17")
    assert "has its own rule" in shown["Surrender hard 16 against 9, 10 or ace."][0].aside
    assert "pair" not in shown["Surrender hard 17 against an ace."][0].aside
    pair, (case,) = shown["Surrender a pair of 8s against an ace."]
    assert not pair.aside
    assert "splitting loses" in case.why.reason


@pytest.mark.long
def test_a_lesson_is_read_and_played_with_no_tap_after_a_right_answer(visitor):
    visitor.open("/course/awkward/")
    assert "With hard 13 to 16, stand against 2 to 6" in visitor.text(".point h2")
    assert "sessionid" not in visitor.client.cookies
    visitor.open(visitor.page.select_one("#next")["href"])
    for _ in range(20):
        visitor.move(best(dealt(visitor)), htmx=True)
    assert visitor.text(".ending h2") == "Lesson done"
    assert visitor.text("#next").startswith("Lesson 2")
    assert visitor.open("/").text("#onward").startswith("Lesson 2")
    assert visitor.open("/course/?rules=tough").text("#next").startswith("Lesson 1")
    visitor.open("/course/strong/hands/")
    learned = answer_all(visitor, best).text(".sentences.right")
    assert learned == visitor.open("/course/strong/").text(".point h2")
    assert visitor.open("/records/").text("#improvement > p b") == "100%"
    assert not visitor.page.select(".blank")


def test_testing_out_takes_every_hand_and_goes_with_the_account(visitor):
    assert answer_all(visitor.open("/course/strong/test/"), worst).text(".ending h2") == "Not yet"
    assert len(Sitting.objects.get().answers) == 1
    assert not visitor.page.select(".sentences.right")
    assert (
        answer_all(visitor.open("/course/strong/test/"), best).text(".ending h2") == "Lesson done"
    )
    other = member()
    sign_in(visitor)
    assert other.open("/course/").text(".lessons .done a") == "Strong starts"


@pytest.mark.long
def test_the_exam_is_like_a_casino_and_names_what_to_repeat(visitor):
    visitor.open("/course/exam/").press("#begin")
    states = []
    while visitor.moves:
        assert not visitor.page.select(".total b, .answer, .was-right, .pips .right, .why")
        states.append(state := dealt(visitor))
        visitor.move(copies_the_dealer(state), htmx=True)
    assert len(states) == 50
    assert sum(state.decision.is_insurance for state in states) >= 2
    assert sum(len(state.hand.cards) > 2 for state in states) >= 10
    assert visitor.text(".ending h2") == "Not this time"
    assert "in an evening" in visitor.text("#cost")
    shown = [len(each.select(".card")) - 1 for each in visitor.page.select("#errors li")]
    answers = zip(states, answers_of(Sitting.objects.get()), strict=True)
    assert shown == [len(state.hand.cards) for state, answer in answers if not answer.right]
    repeat, score = visitor.page.select_one("#repeats a").text, visitor.text(".ending")
    link = visitor.open("/course/exam/hands/").page.select_one("#last-sitting")["href"]
    assert visitor.open(link).text(".ending") == score
    assert repeat in visitor.open("/course/").text(".lessons .repeat a")
    assert visitor.open("/practice/?drill=mistakes").text(".flag") == "Missed before"


def test_the_clock_holds_without_a_script_and_each_answer_counts_once(visitor, monkeypatch):
    visitor.open("/course/exam/").press("#begin", clock="on")
    assert dealt(visitor) == dealt(visitor.open("/course/exam/hands/"))
    state, began = dealt(visitor), Sitting.objects.get().moved_at
    form = visitor.form(f"[value={best(state)}]")
    for waited, left in (6, "4.0"), (20, "0.0"):
        monkeypatch.setattr(timezone, "now", lambda at=began + timedelta(seconds=waited): at)
        assert visitor.open("/course/exam/hands/").page.select_one(".clock")["data-clock"] == left
    visitor.send(*form).send(*form)
    assert [(each.move, each.right) for each in answers_of(Sitting.objects.get())] == [("", False)]
    assert dealt(visitor.open("/practice/?drill=mistakes")) == state
    assert visitor.open("/records/").text("#improvement > p b") == "0%"


def test_a_double_click_begins_one_exam(visitor):
    form = visitor.open("/course/exam/").form("#begin")
    assert dealt(visitor.send(*form)) == dealt(visitor.send(*form))
    assert Sitting.objects.count() == 1


def test_a_course_begun_under_other_rules_is_linked_and_not_switched_to(visitor):
    answer_all(visitor.open("/course/strong/test/?rules=tough"), best)
    link = visitor.open("/course/").page.select_one("#elsewhere a")
    assert (visitor.text("#my-rules b"), link.text) == ("Standard rules", "Tough dealer rules")
    assert visitor.open(link["href"]).text(".lessons .done a") == "Strong starts"
    assert not visitor.page.select("#elsewhere")


@pytest.mark.parametrize(("right", "passed"), [(15, False), (16, True)])
def test_a_lesson_is_passed_at_the_mark_that_it_gives(visitor, right, passed):
    assert "16 right is a pass" in visitor.open("/course/insurance/").text("main")
    visitor.open("/course/insurance/hands/")
    choosers = iter([best] * right + [worst] * (20 - right))
    answer_all(visitor, lambda state: next(choosers)(state))
    assert visitor.text(".ending h2") == ("Lesson done" if passed else "Not yet")
    assert passed or "15 of 20 right, and it takes 16." in visitor.text(".ending")


@pytest.mark.parametrize("knows_insurance", [True, False])
def test_a_short_lesson_takes_both_its_own_hands_and_the_earlier_ones(db, knows_insurance):
    solution = solution_for(STANDARD)
    lesson = next(each for each in lessons(solution) if each.key == "insurance")

    def choose(state):
        return (best if state.decision.is_insurance == knows_insurance else worst)(state)

    for seed in range(3):
        player = Player.objects.create().pk
        assert not sit(player, LessonHands(solution, lesson), choose, Random(seed)).passed


@pytest.mark.long
def test_after_a_failed_exam_the_next_step_skips_no_lesson(db):
    solution, player = solution_for(STANDARD), Player.objects.create().pk
    first, second, *_ = course = lessons(solution)

    def choose(state):
        known = cell_of(solution, state.decision) in first.topics | second.topics
        return (best if known else worst)(state)

    sit(player, LessonHands(solution, first), best, Random(1))
    exam = sit(player, Exam(solution), choose, Random(1))
    assert Exam(solution).ending(exam)["next"].name == f"Lesson 2: {second.title}"
    for lesson in course[1:]:
        assert next_step(progress.course(player, solution.rules)).name.endswith(f": {lesson.title}")
        sit(player, LessonTest(solution, lesson), best, Random(1))
    assert next_step(progress.course(player, solution.rules)).name == "Take the exam"


def test_a_three_card_15_missed_in_the_exam_is_not_put_down_to_surrender():
    hand = DrillHand(("7S", "TD", "5H", "9C", "3C"), (Move.HIT,))
    missed = Answer("hard:15:T:2", hand.query, Move.STAND, Move.HIT, False, 0.04)
    result = progress.exam_result(solution_for(STANDARD), [missed])
    assert [step.name for step in result.repeats] == ["The awkward totals"]


@pytest.mark.long
def test_many_rule_sets_in_use_each_have_their_course_made_once(visitor, monkeypatch):
    pages = [
        f"/course/?rules=standard&decks={decks}&shuffle={shuffle}"
        for decks in (1, 2, 6)
        for shuffle in CHOICES["shuffle"]
    ][: MOST_SOLUTIONS + 2]
    assert len(pages) > MOST_SOLUTIONS
    visitor.open("/course/").press("#here")
    for page in pages:
        visitor.open(page)
    read_back, made = Mock(wraps=Solution.from_bytes), Mock(wraps=syllabus._decisions)
    monkeypatch.setattr(Solution, "from_bytes", read_back)
    monkeypatch.setattr(syllabus, "_decisions", made)
    firsts = [visitor.open(page).page.select_one(".lessons a")["href"] for page in pages]
    assert read_back.call_count == 0
    for lesson in firsts:
        assert visitor.client.get(lesson).status_code == 200
    assert made.call_count == 0
