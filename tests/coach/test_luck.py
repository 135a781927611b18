import random
from statistics import fmean, pstdev

import pytest

from game.advice.solution_cache import solution_for
from game.coach.graded_rounds import Totals, mark_round
from game.coach.review import luck
from game.engine.cards import DECK
from game.engine.replay import stacked
from game.engine.round import Round
from game.engine.rules import STANDARD
from game.records import models
from game.solver import round_deviation
from game.table import closing
from tests.coach.playing import best, careless


def totals_of(choose, rounds, chance, bet=10):
    totals = Totals()
    for _ in range(rounds):
        shoe = stacked(chance.sample(DECK * 6, 40))
        state = Round.deal(STANDARD, bet, 1000, shoe)
        while not state.finished:
            state = state.play(choose(state), shoe)
        record = models.Round(
            rules=STANDARD.stored,
            balance=1000,
            bet=bet,
            cards=",".join(state.cards),
            moves=",".join(state.moves),
            net=state.net,
        )
        totals = totals.plus(mark_round(record, solution_for(STANDARD)).totals)
    return totals


@pytest.mark.long
def test_with_best_play_the_yardstick_is_the_solvers_deviation():
    totals = totals_of(best, 3000, random.Random(1))
    assert (totals.swing / 3000) ** 0.5 / 1000 == pytest.approx(round_deviation(STANDARD), rel=0.04)


@pytest.mark.long
def test_wild_play_is_no_luckier_or_unluckier_than_it_should_be():
    chance, wild = random.Random(2), careless(2, errors=1)
    scores = [luck.deviations(totals_of(wild, 20, chance)) for _ in range(200)]
    assert fmean(scores) == pytest.approx(0, abs=0.25)
    assert pstdev(scores) == pytest.approx(1, abs=0.15)


@pytest.mark.parametrize(
    ("net", "start", "end"),
    [
        (0, "Your luck was ordinary", "about 5 times in 10."),
        (-500, "Your luck was ordinary", "this badly about 3 times in 10."),
        (1000, "You were lucky", "this well about 1 time in 6."),
        (-2000, "You were very unlucky", "this badly about 1 time in 44."),
        (3000, "You were very lucky", "about 1 time in 740."),
        (-90_000, "You were very unlucky", "less than 1 time in 10,000."),
    ],
)
def test_how_unusual(net, start, end):
    sentence = luck.how_unusual(Totals(rounds=20, net=net, swing=1000.0**2))
    assert sentence.startswith(start)
    assert sentence.endswith(end)


@pytest.mark.parametrize(
    ("net", "expected", "cost", "cause"),
    [
        (-5000, -60, 300, "It was mostly the cards"),
        (-1000, -60, 3000, "It was mostly your play"),
        (500, -60, 3000, "It was mostly the cards"),
        (-3500, -60, 1700, "It was the cards and your play"),
        (-9000, -8000, 0, "It was mostly the rules"),
        (0, -60, 3000, "You broke even"),
    ],
)
def test_the_chief_cause_pushed_the_way_the_result_went(net, expected, cost, cause):
    assert luck.chief_cause(Totals(net=net, expected=expected, cost=cost)) == cause


@pytest.mark.parametrize("net", [0, 4500])
def test_nothing_is_claimed_of_a_few_rounds(net):
    totals = Totals(rounds=9, net=net, swing=1500.0**2)
    said = "9 rounds are too few to say how lucky you were."
    assert luck.how_unusual(totals) == luck.in_a_line(totals) == said


def test_nothing_is_claimed_where_one_bet_outweighs_the_rest():
    chance = random.Random(3)
    steady, plunge = totals_of(best, 20, chance), totals_of(best, 1, chance, bet=500)
    assert plunge.net
    both = steady.plus(plunge)
    said = "Too much rode on one round to say how lucky you were."
    assert luck.how_unusual(both) == luck.in_a_line(both) == said
    assert "over as many rounds" in luck.how_unusual(steady)
    assert luck.how_unusual(both.less(plunge)) == luck.how_unusual(steady)


@pytest.mark.parametrize(
    ("totals", "said"),
    [
        (Totals(unaided=1, right=1), "1 of 1 move right."),
        (Totals(unaided=14, right=14), "14 of 14 moves right."),
        (Totals(unaided=15, right=15), "15 of 15 moves right. Perfect play."),
        (Totals(unaided=20, right=20, passed=1), "20 of 20 moves right. Well played."),
        (Totals(unaided=20, right=18, mistakes=2), "18 of 20 moves right. Well played."),
        (Totals(unaided=20, right=17, mistakes=3), "17 of 20 moves right."),
        (
            Totals(unaided=20, right=19, hinted=9),
            "19 of 20 moves right. 9 more had a hint showing.",
        ),
    ],
)
def test_praise_is_earned(totals, said):
    assert closing.how_played(totals) == said
