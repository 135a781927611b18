from fractions import Fraction
from math import floor
from urllib.parse import urlencode

import pytest

from game.coach.counting.warm_up import QUESTIONS, CountQuestion, Level, count_question

TAGS = dict.fromkeys(["two", "three", "four", "five", "six"], 1) | dict.fromkeys(
    ["ten", "jack", "queen", "king", "ace"], -1
)


def press(visitor, selector):
    path, form = visitor.form(selector)
    return visitor.open(f"{path}?{urlencode(form)}")


@pytest.mark.parametrize("level", ["2", "6", "12"])
def test_someone_who_counts_the_cards_shown_gets_every_one_right(visitor, level):
    visitor.open(f"/practice/count/?level={level}&seed=7")
    count = 0
    for _ in range(QUESTIONS):
        names = [card["aria-label"] for card in visitor.page.select(".spread .card")]
        assert len(names) == int(level)
        assert not visitor.page.select(".spread b")
        count += sum(TAGS.get(name.split()[0], 0) for name in names)
        said = press(visitor, f"[name=answer][value='{count}']").text(".answer")
        press(visitor, "#next")
    assert said.endswith("You got 10 of 10 right.")
    assert visitor.text(".count-score") == "Deal 1 of 10 0 right"


def test_a_wrong_answer_is_worked_through_and_a_reload_scores_nothing_twice(visitor):
    running = count_question(Level.SIX, 7, 3).running
    address = "/practice/count/?level=6&seed=7&question=3&score=1&answer="
    assert visitor.open(f"{address}{running + 1}").text(".answer b").startswith("Not")
    assert (visitor.text("#score"), len(visitor.page.select(".spread b"))) == ("1 right", 6)
    assert visitor.open(f"{address}{running}").open(visitor.path).text("#score") == "2 right"


def test_the_true_count_divides_by_the_decks_left(visitor):
    for number in range(1, QUESTIONS + 1):
        visitor.open(f"/practice/count/?level=true&seed=3&question={number}")
        running, decks = (
            Fraction(each.text.replace("−", "-")) for each in visitor.page.select(".division dd")
        )
        assert decks == 6 - Fraction(number, 2)
        press(visitor, f"[name=answer][value='{floor(running / decks)}']")
        assert visitor.text(".answer b") == "Right."


def test_a_true_count_is_rounded_down():
    question = CountQuestion((), 13, Fraction(7, 2), Fraction(26, 7), range(1, 6))
    assert list(filter(question.accepts, question.choices)) == [3]
    assert question.working == "+13 divided by 3.5 is +3.71, which rounds down to +3."


def test_a_reload_finds_the_same_drill(visitor):
    ((address, _),) = visitor.open("/practice/count/").response.redirect_chain
    assert str(visitor.page.select(".spread")) == str(visitor.open(address).page.select(".spread"))


def test_the_right_answer_takes_every_place_among_the_choices():
    questions = [count_question(Level.TWO, seed, 1) for seed in range(40)]
    assert {each.choices.index(each.running) for each in questions} == set(range(5))


@pytest.mark.parametrize(
    ("query", "status"),
    [
        ("question=99&score=99&seed=-1", 200),
        ("answer=%E2%88%922", 200),
        ("answer=2,0", 200),
        ("answer=2,5", 400),
        ("answer=1+2", 400),
        ("level=9", 400),
        ("answer=-", 400),
        ("seed=%00", 400),
    ],
)
def test_odd_addresses(visitor, query, status):
    assert visitor.open(f"/practice/count/?{query}").response.status_code == status
