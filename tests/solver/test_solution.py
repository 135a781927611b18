import os
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from game.engine.errors import CardError, MoveError
from game.engine.moves import Decision, Move, decision_for
from game.engine.rules import CHOICES, CLASSIC, HOME, STANDARD, Rules
from game.solver import Solution, cache_key, move_values, solve
from tests.solver.cases import any_decision, any_rules, decision, solved

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize("seed", range(12))
def test_looking_a_hand_up_agrees_with_working_it_out(seed):
    rng = random.Random(seed)
    rules = any_rules(rng)
    solution = solve(rules)
    for number in range(40):
        asked = any_decision(rng, rules, pair=number % 2)
        values = solution.values(asked)
        assert tuple(values) == asked.moves
        assert values == pytest.approx(move_values(rules, asked), abs=1e-12)


@pytest.mark.parametrize(
    "asked",
    [Decision(("KS", "6H"), "AD", (Move.DECLINE, Move.INSURE)), decision_for(STANDARD, "AT", "A")],
)
def test_insurance_has_values_but_no_cell(asked):
    solution = solved(STANDARD)
    assert solution.values(asked) == pytest.approx(move_values(STANDARD, asked))
    assert solution.cell(asked) is None
    assert solution.chart_move(asked) is None


def test_a_hand_that_the_shoe_cannot_deal():
    with pytest.raises(CardError, match="There are 5 twos here"):
        solved(HOME).values(decision(HOME, "2222", "2"))


def test_a_move_that_the_rules_do_not_have():
    with pytest.raises(MoveError, match="do not let that hand double"):
        solved(HOME).values(Decision(("2", "3", "6"), "5", (Move.DOUBLE,)))


@pytest.mark.parametrize("rules", [STANDARD, HOME], ids=lambda rules: rules.named)
def test_bytes_bring_the_whole_solution_back(rules):
    solution, rng = solved(rules), random.Random(1)
    back = Solution.from_bytes(rules, solution.to_bytes())
    assert back.expectation == solution.expectation
    assert back.charts == solution.charts
    assert back.to_bytes() == solution.to_bytes()
    for asked in (any_decision(rng, rules) for _ in range(100)):
        assert back.values(asked) == solution.values(asked)


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:-88],
        lambda data: data + bytes(88),
        lambda data: data[:500] + bytes([data[500] ^ 1]) + data[501:],
        lambda data: solved(CLASSIC).to_bytes(),
    ],
    ids=["empty", "cut short", "padded", "one bit", "other rules"],
)
def test_damaged_bytes_are_refused(damage):
    with pytest.raises(ValueError, match="not a solution of these rules"):
        Solution.from_bytes(HOME, damage(solved(HOME).to_bytes()))


@pytest.mark.parametrize(
    "rules", [HOME, HOME.changed("hands", "1"), HOME.changed("double", "none")]
)
def test_rules_that_share_a_key_share_a_solution(rules):
    others = {rules.changed(key, word) for key in CHOICES for word in CHOICES[key]} - {rules}
    alike = [other for other in others if cache_key(other) == cache_key(rules)]
    assert len(alike) >= 3
    for other in alike:
        shared = Solution.from_bytes(other, solved(rules).to_bytes())
        own = solve(other)
        assert shared.expectation == own.expectation
        assert shared.chart == own.chart


def test_every_rule_that_can_matter_is_in_the_key():
    others = {STANDARD.changed(key, word) for key in CHOICES for word in CHOICES[key]}
    shuffles = len(CHOICES["shuffle"]) - 1
    assert len({cache_key(rules) for rules in others}) == len(others) - shuffles


def test_threads_get_the_answers_that_one_thread_gets():
    rng = random.Random(4)
    rule_sets = [any_rules(rng, charlie=5) for _ in range(4)]
    hands = [(rules, any_decision(rng, rules, pair=True)) for rules in rule_sets * 10]
    shared = solve(Rules(decks=2, charlie=5))
    with ThreadPoolExecutor(8) as pool:
        solutions = pool.map(solve, rule_sets * 2)
        values = pool.map(lambda hand: move_values(*hand, "TT"), hands)
        charts = pool.map(lambda _: shared.charts, range(8))
    for rules, solution in zip(rule_sets * 2, solutions, strict=True):
        assert solution.expectation == pytest.approx(solved(rules).expectation, abs=1e-14)
    for hand, worth in zip(hands, values, strict=True):
        assert worth == pytest.approx(move_values(*hand, "TT"), abs=1e-13)
    assert list(charts) == [Solution.from_bytes(shared.rules, shared.to_bytes()).charts] * 8


def test_a_new_process_can_start_on_many_threads_and_holds_blas_to_one():
    script = """
from concurrent.futures import ThreadPoolExecutor
from threadpoolctl import threadpool_info
from game.engine.rules import HOME
from game.solver import solve

with ThreadPoolExecutor(4) as pool:
    print(*(solution.expectation for solution in pool.map(solve, [HOME] * 4)))
print(max((blas["num_threads"] for blas in threadpool_info()), default=1))
"""
    *expectations, threads = subprocess.check_output(
        [sys.executable, "-c", script],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"OPENBLAS_NUM_THREADS": "2"},
    ).split()
    assert [*map(float, expectations)] == pytest.approx([solved(HOME).expectation] * 4, abs=1e-14)
    assert int(threads) == 1
