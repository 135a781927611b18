from collections import Counter
from fractions import Fraction

import numpy as np
import pytest

from benchmarks.dealt_shoes import Player
from benchmarks.ramps import Case, computed, simulated
from game.engine.rules import HOME, STANDARD, Rules, from_query
from game.solver.counted_trip import CountedTrip
from game.solver.ramp import CountedShoe
from game.solver.results import Results, results_by_payout, round_results
from game.solver.trip import MOST_ROUNDS, LongWalk, Trip
from game.solver.true_counts import drawn_courses, true_counts
from game.solver.walk import Lattice, Walk
from tests.solver.solved import indices, solution, worked

COIN = Results(np.array([-1.0, 1.0]), np.array([0.4, 0.6]))
ONE_DECK = from_query("decks=1&shuffle=half")


def counted(steps, rounds, rules=STANDARD):
    return CountedTrip(CountedShoe(rules, indices(rules)), steps, rounds)


def flat(rules):
    return round_results(solution(rules))


@pytest.mark.parametrize("line", worked("trips"))
def test_worked_trips(line):
    trip, bet = Trip(flat(from_query(line["rules"])), line["rounds"]), line["bet"]
    assert bet * trip.expected == pytest.approx(line["expected"], abs=0.01)
    assert bet * trip.deviation == pytest.approx(line["deviation"], rel=0.005)
    assert trip.ruin(line["bankroll"] / bet) == pytest.approx(line["ruin"], abs=0.001)
    assert trip.outlook(line["bankroll"] / bet).ahead == pytest.approx(line["ahead"], abs=0.001)


@pytest.mark.parametrize("line", worked("ramps"))
def test_worked_ramps(line):
    rules = from_query(line["rules"])
    ramp = CountedShoe(rules, indices(rules)).ramp(line["ramp"])
    assert ramp.average_bet == pytest.approx(line["average_bet"], rel=0.02)
    assert ramp.results.mean == pytest.approx(line["per_round"], abs=0.0005)
    assert ramp.results.deviation == pytest.approx(line["round_deviation"], rel=0.02)


@pytest.mark.long
@pytest.mark.parametrize("line", worked("back_counting"))
def test_worked_depths_and_sitting_out(line):
    rules = from_query(line["rules"])
    ramp = CountedShoe(rules, indices(rules), line["dealt"]).ramp(line["ramp"])
    assert ramp.average_bet == pytest.approx(line["average_bet"], rel=0.02)
    assert ramp.results.mean == pytest.approx(line["per_round"], abs=0.001)
    assert ramp.results.deviation == pytest.approx(line["round_deviation"], rel=0.02)


@pytest.mark.long
def test_sitting_out_agrees_with_one_deck_dealt_deep():
    player = Player(solution(ONE_DECK), indices(ONE_DECK))
    case = Case(ONE_DECK.address, (0, 0, 2, 4, 8), bankroll=40, rounds=200, dealt=90)
    ours, dealt = computed(player, case), simulated(player, case, 15_000)
    assert ours.average_bet == pytest.approx(dealt.average_bet, rel=0.02)
    assert ours.per_round == pytest.approx(dealt.per_round, rel=0.05)
    assert ours.ruin == pytest.approx(dealt.ruin, abs=0.02)
    assert ours.ahead == pytest.approx(dealt.ahead, abs=0.02)


@pytest.mark.long
@pytest.mark.parametrize("steps", [(1, 2, 4, 6, 8), (0, 0, 4, 8, 12)])
def test_a_bankroll_for_life_is_just_enough_and_near_the_usual_formula(steps):
    trip = counted(steps, 200)
    results = CountedShoe(STANDARD, indices(STANDARD)).ramp(steps).results
    for risk in 0.1, 0.05, 0.01:
        needed = trip.lifetime_needed(risk)
        assert trip.lifetime_ruin(needed) <= risk < trip.lifetime_ruin(needed - 1)
        formula = -np.log(risk) * results.deviation**2 / (2 * results.mean)
        assert needed == pytest.approx(formula, rel=0.05)


@pytest.mark.long
def test_a_ramp_agrees_with_shoes_dealt_to_the_cut():
    rules = from_query("rules=standard&decks=2&surrender=no")
    player = Player(solution(rules), indices(rules))
    case = Case(rules.address, rounds=200)
    ours, dealt = computed(player, case), simulated(player, case, 5000)
    assert ours.average_bet == pytest.approx(dealt.average_bet, rel=0.02)
    assert ours.deviation == pytest.approx(dealt.deviation, rel=0.02)
    assert ours.per_round == pytest.approx(dealt.per_round, abs=0.012)
    assert ours.ruin == pytest.approx(dealt.ruin, abs=0.015)
    assert ours.ahead == pytest.approx(dealt.ahead, abs=0.015)


@pytest.mark.parametrize("line", worked("counted_trips"))
def test_worked_counted_trips(line):
    trip = counted(line["ramp"], line["rounds"], from_query(line["rules"]))
    assert trip.ruin(line["bankroll"] / line["bet"]) == pytest.approx(line["ruin"], abs=0.02)
    for risk in 0.1, 0.05, 0.01:
        assert trip.ruin(trip.needed(risk)) <= risk < trip.ruin(trip.needed(risk) - 1)


def test_a_counters_first_round_is_at_the_smallest_bet():
    trip, results = counted((0.01, 1, 2, 4, 8), 1), flat(STANDARD)
    won = results.chances[results.amounts > 0].sum()
    assert trip.outlook(100).ahead == pytest.approx(won, abs=0.005)
    assert trip.deviation == pytest.approx(0.01 * results.deviation, rel=0.02)
    assert -0.0001 < trip.expected < 0


@pytest.mark.long
def test_the_longest_counted_trip_is_a_brownian_motion_and_the_same_each_time():
    steps = 1, 2, 4, 8
    trip, again = (counted(steps, MOST_ROUNDS, ONE_DECK) for _ in range(2))
    results = CountedShoe(ONE_DECK, indices(ONE_DECK)).ramp(steps).results
    assert trip.outlook(10**6) == again.outlook(10**6)
    _, low, middle, high, _ = trip.outlook(10**6).fan[MOST_ROUNDS]
    assert middle == pytest.approx(MOST_ROUNDS * results.mean, rel=0.01)
    assert high - low == pytest.approx(1.349 * MOST_ROUNDS**0.5 * results.deviation, rel=0.03)
    for_ever = np.exp(-2 * results.mean * 300 / results.deviation**2)
    assert trip.lifetime_ruin(300) == pytest.approx(for_ever, abs=0.015)


@pytest.mark.parametrize("rules", [ONE_DECK, STANDARD])
def test_drawn_shoes_meet_each_count_as_often_as_is_computed(rules):
    random = np.random.default_rng(1)
    running, left, chances = drawn_courses(rules.decks, rules.shuffle_at, 20_000, random)
    rounds, (counts, _, shares) = (left > 0) * chances, true_counts(rules)
    for lowest in 0, 1, 4, 12:
        drawn = rounds[52 * running >= lowest * left].sum() / rounds.sum()
        assert drawn == pytest.approx(shares[counts >= lowest].sum(), rel=0.02 + lowest / 100)


@pytest.mark.parametrize("decks", [1, 6, 8])
def test_the_cut_leaves_the_count_a_little_below_nothing(decks):
    counts, _, chances = true_counts(Rules(decks=decks))
    assert chances.sum() == pytest.approx(1)
    assert -0.3 / decks < counts @ chances < -0.2 / decks


@pytest.mark.parametrize("payout", ["6:5", "7:5", "1:1", "2:1"])
def test_another_payout_needs_no_solve(payout):
    found = results_by_payout(solution(HOME.changed("insurance", "yes")))[payout]
    solved = flat(HOME.changed("insurance", "yes").changed("blackjack", payout))
    assert found.chances == pytest.approx(solved.chances, abs=1e-9)
    assert found.chances.sum() == pytest.approx(1)


@pytest.mark.parametrize("bankroll", ["1", "1.1", "2.5", "3.7", "50"])
def test_a_short_trip_is_every_path_added_up(bankroll):
    results, start = flat(STANDARD.changed("blackjack", "6:5")), Fraction(bankroll)
    steps = {
        Fraction(round(10 * a), 10): p
        for a, p in zip(results.amounts, results.chances, strict=True)
        if p
    }
    held = {start: 1.0}
    for _ in range(4):
        after = Counter()
        for amount, chance in held.items():
            after.update({amount + step: chance * p for step, p in steps.items()})
        held = {amount: chance for amount, chance in after.items() if amount >= 1}
    trip = Trip(results, 4)
    assert trip.ruin(start) == pytest.approx(1 - sum(held.values()), abs=1e-7)
    ahead = sum(chance for amount, chance in held.items() if amount > start)
    assert trip.outlook(start).ahead == pytest.approx(ahead, abs=1e-7)


@pytest.mark.parametrize("rules", [STANDARD, HOME, STANDARD.changed("blackjack", "6:5")])
def test_the_long_walk_carries_on_where_the_exact_one_stops(rules):
    lattice = Lattice(flat(rules))
    rounds = next(n for n in range(1, MOST_ROUNDS) if not lattice.can_walk(n))
    exact, long = Walk(lattice, rounds), LongWalk(lattice, rounds)
    for room in (round(bets / lattice.step) for bets in (0, 1, 5, 20, 60)):
        assert long.ruin(room) == pytest.approx(exact.ruin(room), abs=0.001)
        (ahead, fan), (true, true_fan) = (
            w.outlook(room, [0, rounds], [0.95]) for w in (long, exact)
        )
        assert ahead == pytest.approx(true, abs=0.001)
        assert fan[-1][0] == pytest.approx(true_fan[-1][0], abs=1.5 / lattice.step)


@pytest.mark.parametrize("rounds", [1, 30, 840, 5000, MOST_ROUNDS])
def test_what_is_needed_is_enough_and_one_bet_less_is_not(rounds):
    trip = Trip(flat(STANDARD), rounds)
    for risk in 0.1, 0.05, 0.01:
        assert trip.ruin(trip.needed(risk)) <= risk < trip.ruin(trip.needed(risk) - 1)


def test_less_than_one_bet_never_starts():
    trip = Trip(COIN, 10)
    assert (trip.ruin(0.99), trip.outlook(0.99).ahead) == (1, 0)
