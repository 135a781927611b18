import random
from collections import Counter

import pytest
from hypothesis import example, given, settings

from game.advice.solution_cache import solution_for
from game.coach.drill_hand import DrillHand, deal
from game.coach.grading import grade
from game.coach.syllabus import cell_of, syllabus
from game.engine.cards import DECK
from game.engine.game_types import GameType
from game.engine.moves import Move
from game.engine.replay import stacked
from game.engine.round import Round
from game.engine.rules import HOME, STANDARD, TOUGH, Rules
from game.engine.shoe import check_in_shoe
from game.solver import best_move, solve
from tests.coach.playing import by_the_chart
from tests.support.strategies import any_rules, wander


@pytest.mark.long
@settings(max_examples=4)
@given(any_rules)
@example(TOUGH)
@example(Rules(decks=1, charlie=7, hands=1, peek=False, double="none"))
def test_every_lesson_deals_a_real_hand_of_its_own_cell(rules):
    solution, chance = solve(rules), random.Random(1)
    for cell, lesson in syllabus(solution).items():
        position = deal(rules, lesson, chance)
        check_in_shoe(position.cards, rules)
        assert cell_of(solution, position.round(rules).decision) == cell
        assert DrillHand.restored(position.query) == position


@settings(max_examples=5)
@given(any_rules)
def test_any_decision_of_a_game_can_be_graded_and_dealt_again(rules):
    solution = solve(rules)
    for game in wander(GameType.POINTS, rules, 1), wander(GameType.CHIPS, rules, 2, steps=500):
        for state in filter(None, (each.in_play for each in game)):
            decision = state.decision
            assert grade(solution, decision, best_move(solution.values(decision))).right
            assert all(grade(solution, decision, move).loss >= 0 for move in decision.moves)
            assert (
                DrillHand.read(DrillHand.of(state).fields, rules).round(rules).decision == decision
            )


def test_lessons_come_in_order_of_how_often_they_arise_times_what_the_error_costs():
    solution = solution_for(STANDARD)
    lessons = syllabus(solution)
    assert [each.matters for each in lessons.values()] == sorted(
        (each.matters for each in lessons.values()), reverse=True
    )
    cell = solution.chart.sections["pairs"]["8"]["6"]
    gap = cell.values[Move.SPLIT] - cell.values[Move.HIT]
    assert lessons["pairs:8:6:2"].arises == pytest.approx(cell.chance)
    assert lessons["pairs:8:6:2"].matters == pytest.approx(cell.chance * gap)


def test_the_first_lessons_are_hands_that_people_get_wrong():
    solution = solution_for(STANDARD)
    first = [cell.split(":") for cell in list(syllabus(solution))[:30] if ":" in cell]
    moves = {solution.chart.sections[section][row][up].move for section, row, up, _ in first}
    assert moves >= {Move.HIT, Move.STAND, Move.DOUBLE}
    assert list(syllabus(solution)).index("hard:20:T:2") > 100


@pytest.mark.parametrize("rules", [STANDARD, HOME], ids=["standard", "home"])
def test_hands_arise_about_as_often_as_in_play(rules):
    solution, chance, met, rounds = solution_for(rules), random.Random(3), Counter(), 4000
    for _ in range(rounds):
        shoe = stacked(chance.sample(DECK * rules.decks, 30))
        state = Round.deal(rules, 10, 1000, shoe)
        while not (state.finished or state.hand.from_split):
            met[cell_of(solution, state.decision)] += 1
            state = state.play(by_the_chart(state), shoe)
    for group in ("", "hard:", "hard:16:", "soft:", "pairs:"):
        arises = sum(
            each.arises for each in syllabus(solution).values() if each.cell.startswith(group)
        )
        seen = sum(times for cell, times in met.items() if cell.startswith(group)) / rounds
        assert arises == pytest.approx(seen, abs=0.025)
