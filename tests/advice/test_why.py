import re
from dataclasses import replace

import pytest

from game.advice.prospects import prospects
from game.advice.why import explain
from game.display.vocabulary import CHIPS, POINTS
from game.engine.hand import Outcome
from game.engine.moves import Decision, Move
from game.engine.rules import HOME, STANDARD, TOUGH
from game.solver import best_move
from tests.advice.decisions import VARIED, decision, drawn, random_decisions, solved

INSURANCE = Decision(("T", "6"), "A", (Move.DECLINE, Move.INSURE))
ONE_DECK = replace(STANDARD, decks=1)


def why(rules, hand, up=None, bet=10, words=POINTS, seen=None):
    asked = decision(rules, hand, up) if up else hand
    return explain(solved(rules), asked, bet=bet, words=words, seen=seen)


def test_bars_are_the_values_in_points_best_first():
    page = drawn("why", why=why(STANDARD, "T6", "T", bet=20))
    assert [row.get_text(" ", strip=True) for row in page.select(".bars tr")] == [
        "Surrender (best) −10.00",
        "Hit −10.69",
        "Stand −10.82",
        "Double −21.39",
    ]
    assert [bar["width"] for bar in page.select(".bars rect")] == [
        "46.8%",
        "50.0%",
        "50.6%",
        "100.0%",
    ]
    assert page.select_one(".risk b").text == "61%"
    assert [each.text for each in page.select("dt")] == ["17", "18", "19", "20", "21", "Bust"]
    assert not page.select("[id], [style], h2")


def test_gains_and_losses_part_from_one_line():
    explained = why(STANDARD, "65", "6")
    gain, loss = explained.bars[0], explained.bars[-1]
    assert (gain.gains, gain.start) == (True, explained.zero)
    assert (loss.gains, loss.start, loss.length) == (False, "0.0%", explained.zero)


@pytest.mark.parametrize(
    ("rules", "hand", "up", "best", "words"),
    [
        (STANDARD, "T3", "6", "stand", "must draw to 17 and busts 42%"),
        (STANDARD, "TT", "6", "stand", "Your hard 20 wins 80%"),
        (STANDARD, "A8", "9", "stand", "cannot bust it"),
        (STANDARD, "T5", "8", "hit", "A hit busts you 54% of the time, but standing"),
        (STANDARD, "65", "A", "hit", "a hit lets you draw again"),
        (STANDARD, "65", "6", "double", "wins more often than it loses against a 6"),
        (STANDARD, "88", "T", "split", "lose less than one hard 16"),
        (STANDARD, "88", "6", "split", "a losing hard 16"),
        (STANDARD, "AA", "9", "split", "only about breaks even"),
        (STANDARD, "99", "6", "split", "already ahead"),
        (HOME, "A234", "6", "hit", "makes a 5-Card Charlie"),
        (replace(STANDARD, peek=False), "T3", "A", "surrender", "has blackjack 31%"),
        (STANDARD, "AT", "A", "decline", "averages 10.39, more than the sure 10"),
        (TOUGH, "AT", "A", "even_money", "averages 8.31, less than the sure 10"),
    ],
)
def test_the_reason_fits_the_hand(rules, hand, up, best, words):
    explained = why(rules, hand, up)
    assert explained.best == best
    assert words in explained.reason


def test_exact_cards_that_overrule_the_chart_are_pointed_out():
    explained = why(STANDARD, "754", "T")
    assert explained.best is Move.STAND
    assert "The chart says Hit for hard 16 against a 10" in explained.notes[0]
    assert why(STANDARD, "T6", "T").notes == ()


def test_seen_cards_that_change_the_move_are_pointed_out():
    assert why(ONE_DECK, INSURANCE).best is Move.DECLINE
    counted = why(ONE_DECK, INSURANCE, seen=list("2345" * 2))
    assert (counted.best, counted.risk) == (Move.INSURE, "36.6%")
    assert counted.notes == ("By the chart, decline; by the count, insure.",)
    assert "8 seen cards" in counted.basis
    assert why(ONE_DECK, INSURANCE, seen=["2"]).notes == ()


def test_insurance_at_exactly_one_in_three_makes_no_difference():
    assert "no difference" in why(ONE_DECK, INSURANCE, seen=list("2345")).reason


def test_a_shoe_too_low_to_count_on_falls_back_to_a_fresh_one():
    seen = list("A345789" * 4 + "T" * 15 + "666" + "22")
    explained = why(ONE_DECK, "T6", "2", seen=seen)
    assert explained.values == why(ONE_DECK, "T6", "2").values
    assert "fresh shoe" in explained.notes[0]


@pytest.mark.parametrize("rules", VARIED, ids=lambda rules: rules.address)
def test_what_is_said_agrees_with_the_solver(rules):
    solution = solved(rules)
    for number, (asked, seen) in enumerate(random_decisions(rules, 90)):
        seen = seen if number % 3 == 0 else ()
        odds = prospects(solution, asked, seen)
        explained = why(rules, asked, seen=seen)
        assert explained.best is best_move(odds.values)
        assert {bar.move for bar in explained.bars} == set(asked.moves)
        standing = odds.standing(Outcome.WIN) - odds.standing(Outcome.LOSE)
        assert standing == pytest.approx(odds.values[Move.STAND], abs=1e-9)
        if explained.best is Move.DOUBLE:
            assert odds.values[Move.DOUBLE] > 0
        if odds.second and "just as good" not in explained.reason:
            assert explained.bars[0].figure != explained.bars[1].figure


@pytest.mark.parametrize(
    "asked", [INSURANCE, decision(TOUGH, "AT", "A"), decision(TOUGH, "65", "6")]
)
def test_each_game_has_its_own_words(asked):
    points = drawn("why", why=why(TOUGH, asked)).text
    assert not re.search(r"\b(bets?|pays?|chips|money|stake)\b", points, re.IGNORECASE)
    assert "points" not in drawn("why", why=why(TOUGH, asked, words=CHIPS)).text
