"""The coach under Spanish 21 and Free Bet."""

import random

import pytest

from game.advice.solution_cache import solution_for
from game.advice.why import explain
from game.coach.course.lessons import lessons
from game.coach.drill_hand import DrillHand, deal
from game.coach.grading import grade
from game.coach.key_points import to_remember
from game.coach.syllabus import cell_of, syllabus
from game.display.vocabulary import CHIPS
from game.engine.game_types import GameType
from game.engine.moves import Move, decision_for
from game.engine.rules import RELATIVES, from_query
from game.engine.shoe import check_in_shoe
from game.solver import best_move
from tests.coach.playing import best
from tests.coach.test_course import answer_all
from tests.support.strategies import wander

SPANISH, FREE_BET = RELATIVES.values()
VARIED = ["spanish", "spanish&decks=4&soft17=stand", "free-bet", "free-bet&decks=8&blackjack=6:5"]


@pytest.mark.long
@pytest.mark.parametrize("name", VARIED)
def test_every_cell_is_dealt_from_the_games_own_deck_and_taught_in_a_lesson(name):
    solution, chance = solution_for(rules := from_query(f"rules={name}")), random.Random(1)
    topics = syllabus(solution)
    for cell, topic in topics.items():
        hand = deal(rules, topic, chance)
        check_in_shoe(hand.cards, rules)
        assert cell_of(solution, hand.round(rules).decision) == cell
        assert len(cell) <= 16
    assert {cell for lesson in lessons(solution) for cell in lesson.topics} == set(topics)


@pytest.mark.long
@pytest.mark.parametrize("name", VARIED)
def test_any_decision_of_a_game_is_graded_explained_and_dealt_again(name):
    solution = solution_for(rules := from_query(f"rules={name}"))
    for state in filter(None, (each.in_play for each in wander(GameType.CHIPS, rules, 2, 600))):
        decision = state.decision
        wanted = best_move(solution.values(decision))
        assert grade(solution, decision, wanted).right
        assert explain(solution, decision, bet=state.bet, words=CHIPS).best is wanted
        assert DrillHand.read(DrillHand.of(state).fields, rules).round(rules).decision == decision


@pytest.mark.parametrize(
    ("rules", "cards", "up", "marks", "move", "reason", "rule"),
    [
        (SPANISH, "6S 8S", "6", {}, "hit", "6-7-8 pays 3 to 2, and more in one suit", "in spades"),
        (SPANISH, "6S 8H", "6", {}, "stand", "must draw to 17", "With hard 14, stand"),
        (SPANISH, "2 3 4 6", "2", {}, "hit", "five-card 21 pays 3 to 2", "4 cards or more"),
        (SPANISH, "2 3 6", "5", {}, "double", "still rescue half", "With hard 11, double"),
        (SPANISH, "5 6 3", "9", {"doubled": True}, "rescue", "take half back", "After a double"),
        (SPANISH, "5 6 3", "6", {"doubled": True}, "stand", "giving up half", "After a double"),
        (FREE_BET, "5 4", "A", {}, "double", "This double is free", "hard 9 to 11"),
        (FREE_BET, "T 4", "6", {}, "stand", "a dealer’s 22 pushes another 9%", "hard 14 to 16"),
        (FREE_BET, "9 8", "7", {}, "stand", "Your hard 17", "Stand on hard 17 or more"),
        (FREE_BET, "9 8", "7", {"free": True}, "hit", "nothing to lose", "On a free hand"),
    ],
)
def test_the_reason_and_the_rule_are_the_games_own(rules, cards, up, marks, move, reason, rule):
    solution, decision = solution_for(rules), decision_for(rules, tuple(cards.split()), up, **marks)
    why = explain(solution, decision, bet=10, words=CHIPS)
    assert why.best == solution.chart_move(decision) == move
    assert reason in why.reason
    assert rule in to_remember(solution, decision, Move(move))


@pytest.mark.long
@pytest.mark.parametrize(("key", "lesson"), [("spanish", "rescue"), ("free-bet", "free")])
def test_a_lesson_and_the_exam_are_passed_by_best_play(visitor, key, lesson):
    visitor.open(f"/course/{lesson}/?rules={key}")
    answer_all(visitor.open(visitor.page.select_one("#next")["href"]), best)
    assert "20 of 20" in visitor.text()
    answer_all(visitor.open(f"/course/exam/?rules={key}").press("#begin"), best)
    assert "50 of 50" in visitor.text()
    titles = visitor.open(f"/practice/chart/?rules={key}").text("caption")
    assert ("After a double" if key == "spanish" else "on a free hand") in titles
