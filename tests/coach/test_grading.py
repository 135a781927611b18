from dataclasses import replace
from types import SimpleNamespace

import pytest

from game.advice.solution_cache import solution_for
from game.coach.count import Count
from game.coach.grading import Basis, Grade, grade
from game.coach.verdict import Position
from game.display.vocabulary import CHIPS, POINTS
from game.engine.moves import Decision, Move, decision_for
from game.engine.rules import CLASSIC, HOME, STANDARD, TOUGH
from game.solver import move_values

INSURING = Decision(("TS", "9H"), "AD", (Move.DECLINE, Move.INSURE))
BLACKJACK = Decision(("AS", "KH"), "AD", (Move.DECLINE, Move.EVEN_MONEY))


def said(rules, decision, move, words=POINTS, bet=10, seen=None):
    count = None if seen is None else Count(rules, decision, seen)
    return Position(SimpleNamespace(rules=rules, decision=decision, bet=bet), count).judge(
        move, words
    )


def test_a_mistake_costs_the_gap_to_the_best_move():
    decision = decision_for(STANDARD, ("6S", "5H"), "6D")
    values = move_values(STANDARD, decision)
    graded = grade(solution_for(STANDARD), decision, Move.STAND)
    assert (graded.basis, graded.best) == (Basis.MISTAKE, Move.DOUBLE)
    assert graded.loss == pytest.approx(values[Move.DOUBLE] - values[Move.STAND])


def test_a_move_that_was_not_on_offer_is_not_held_against_the_player():
    decision = replace(decision_for(STANDARD, ("6S", "5H"), "6D"), moves=(Move.STAND, Move.HIT))
    assert grade(solution_for(STANDARD), decision, Move.HIT) == (Basis.BEST, Move.HIT, 0)


def test_the_chart_and_the_exact_best_are_both_right():
    decision = decision_for(CLASSIC, ("7S", "5H", "4C"), "TD")
    assert grade(solution_for(CLASSIC), decision, Move.STAND) == (Basis.BEST, Move.STAND, 0)
    assert grade(solution_for(CLASSIC), decision, Move.HIT) == (Basis.CHART, Move.STAND, 0)


def test_the_best_for_the_cards_seen_is_right_only_with_counting_on():
    small_cards = tuple("23456" * 12)
    assert not said(STANDARD, INSURING, Move.INSURE).right
    assert not said(STANDARD, INSURING, Move.INSURE, seen=()).right
    assert said(STANDARD, INSURING, Move.INSURE, seen=small_cards).headline == "Well counted"
    assert said(STANDARD, INSURING, Move.DECLINE, seen=small_cards).right


def test_a_shoe_too_thin_to_count_falls_back_on_a_fresh_one():
    decision = decision_for(HOME, ("2S", "3H"), "4D")
    nearly_all = (*"AAAA222333444555566667777888899", *"T" * 16)
    assert not said(HOME, decision, Move.STAND, seen=nearly_all).right


def test_even_money_is_right_only_where_a_blackjack_pays_little():
    assert said(TOUGH, BLACKJACK, Move.EVEN_MONEY).right
    assert said(STANDARD, BLACKJACK, Move.EVEN_MONEY, bet=100).text == (
        "Declining beats taking the sure win by 3.88 points on average."
    )
    assert said(STANDARD, BLACKJACK, Move.EVEN_MONEY, CHIPS, bet=100).text == (
        "Declining beats taking even money by 3.88 chips on average."
    )


def test_no_mistake_is_free():
    assert Grade(Basis.MISTAKE, Move.HIT, 0.00001).cost(5) == 1
