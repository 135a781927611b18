import random
from dataclasses import replace
from statistics import covariance as sample_covariance

import pytest

from game.advice.solution_cache import solution_for
from game.engine.boxes import COMPUTER, Box
from game.engine.cards import DECK
from game.engine.games import computers_played
from game.engine.moves import Move
from game.engine.replay import stacked
from game.engine.round import Round
from game.engine.rules import HOME, NAMED, STANDARD
from game.solver import solve
from game.solver.company import covariance
from guide.figures.company import Company
from guide.third_base import twice


@pytest.mark.parametrize(
    "rules", [STANDARD, HOME, NAMED["european"]], ids=lambda rules: rules.named
)
def test_third_base_moves_the_odds_card_by_card_and_not_on_average(rules):
    company = Company(solution_for(rules))

    assert company.draws[0].worth < company.if_they_stand - 0.001
    assert sum(draw.chance for draw in company.draws) == pytest.approx(1)
    assert company.if_they_hit == pytest.approx(company.if_they_stand, abs=1e-9)


def test_the_trial_hurts_about_as_often_as_it_helps():
    trial = twice(STANDARD, 1000, "5f1c")

    assert min(trial.hurt, trial.helped) > 100
    assert abs(trial.hurt - trial.helped) < 3 * (trial.hurt + trial.helped) ** 0.5


def test_the_trial_is_played_through_its_address(visitor):
    visitor.open("/guide/real-table/?neighbour=10&seed=5f1c")
    deals, *parts = map(int, visitor.text("#twice tbody").split())
    stood, hit = (
        len(way.select(".cards")[1].select(".card")) for way in visitor.page.select(".twice > div")
    )

    assert (deals, sum(parts), stood, hit) == (10, 10, 2, 3)
    assert visitor.text("#if-they-hit") == visitor.text("#if-they-stand") != ""


def test_two_hands_move_together_as_published():
    """Wizard of Odds simulates 0.479 for these rules."""
    assert covariance(solve(replace(STANDARD, resplit_aces=True))) == pytest.approx(
        0.479, abs=0.005
    )


@pytest.mark.long
def test_two_hands_move_together_as_they_do_in_the_engine():
    rules, chance, results = NAMED["european"], random.Random(2), []
    chart = solution_for(rules).chart_move
    for _ in range(20_000):
        source = stacked(chance.sample(DECK * rules.decks, 45))
        state = Round.deal(rules, (COMPUTER, Box(10)), 1000, source)
        while not (state := computers_played(state, source, chart)).finished:
            state = state.play(chart(state.decision) or Move.DECLINE, source)
        results.append([float(sum(map(state.result, state.hands_of(box)))) / 10 for box in (0, 1)])

    measured = sample_covariance(*zip(*results, strict=True))
    assert covariance(solution_for(rules)) == pytest.approx(measured, abs=0.035)


def test_a_second_hand_doubles_the_cost_and_widens_the_swing_by_less():
    one, two, doubled = Company(solution_for(STANDARD)).ways

    assert two.average == doubled.average == pytest.approx(2 * one.average)
    assert 2**0.5 * one.swing < two.swing < doubled.swing == pytest.approx(2 * one.swing)
