import random
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from game.engine.cards import hi_lo
from game.engine.errors import RuleError
from game.engine.hand import Hand
from game.engine.moves import Decision, Move, allowed, decision_for, ends_by_itself
from game.engine.rules import HOME, STANDARD, Rules, from_query
from game.solver.index_solving import solve_indices
from game.solver.indices import GRAPHED, Holds, Indices
from game.solver.shoe import KINDS, SIZE, tally
from game.solver.typical_shoe import TAGS, typical_shoe
from tests.solver.solved import indices, solution, worked

ODD = Rules(decks=1, shuffle="sixth", peek=False, charlie=5, blackjack="7:5", hands=2, pairs="rank")


def followed(decision, count, rules=STANDARD):
    found, solved = indices(rules), solution(rules)
    return found.move(solved, decision, count), found.play_for(solved, decision, count)


@pytest.mark.parametrize("line", worked("indices"), ids=lambda line: line["rules"])
def test_worked_answers(line):
    found = indices(from_query(line["rules"]))
    counts = {(p.tab, p.row, p.up, p.below, p.above): p.count for p in found.plays}
    assert found.insurance == pytest.approx(line["insurance"], abs=0.01)
    for play in line["plays"]:
        *key, count = play.values()
        assert counts[tuple(key)] == pytest.approx(count, abs=0.1), play


@pytest.mark.parametrize("count", [-6, 0, 2.5, 6])
def test_the_typical_shoe_has_its_size_and_count(count):
    table = ("T", "6", "T")
    unseen = typical_shoe(STANDARD, count, table).cards - tally(table)
    assert unseen[:SIZE].sum() == pytest.approx(unseen[SIZE]) == 195
    assert -TAGS @ unseen[:SIZE] / (195 / 52) == pytest.approx(count, abs=1e-6)
    assert unseen[KINDS.index("6")] / unseen[KINDS.index("5")] == pytest.approx(23 / 24)
    assert [hi_lo([rank]) for rank in KINDS] == list(TAGS)


@pytest.mark.parametrize("rules", [STANDARD, ODD])
def test_plays_are_in_order_and_their_curves_cross_at_their_counts(rules):
    found = indices(rules)
    worths = [play.worth for play in found.plays]
    assert worths == sorted(worths, reverse=True)
    assert worths[0] > 0 <= worths[-1]
    for play in found.plays:
        gap = np.subtract(play.above_values, play.below_values)
        assert abs(play.count) <= 6
        assert abs(play.count - play.index) <= 0.5
        assert np.interp(play.count, GRAPHED, gap) == pytest.approx(0, abs=0.002)
    for plays in found.by_cell.values():
        for idle in Holds.WITH_SURRENDER, Holds.WITHOUT_SURRENDER:
            run = [play for play in plays if play.holds is not idle]
            assert all(lower.above is higher.below for lower, higher in pairwise(run))


@pytest.mark.parametrize(
    ("cards", "up", "count", "move", "by_index"),
    [
        ("T6", "T", 5, "surrender", False),
        ("T6", "T", -3.1, "hit", True),
        ("T42", "T", 0, "stand", True),
        ("T42", "T", -0.01, "hit", False),
        ("T2", "3", 1.99, "hit", False),
        ("T2", "3", 2, "stand", True),
        ("65", "A", 1, "double", True),
        ("245", "A", 4, "hit", False),
        ("A8", "6", 1, "double", True),
        ("A53", "6", 4, "stand", False),
        ("KT", "6", 4, "split", True),
        ("T7", "A", -5.5, "surrender", True),
        ("T9", "6", 30, "stand", False),
    ],
)
def test_following_the_indices(cards, up, count, move, by_index):
    made, play = followed(decision_for(STANDARD, tuple(cards), up), count)
    assert (made, play is not None) == (move, by_index)


def test_a_split_hand_has_no_surrender_and_a_split_ace_no_hit():
    sixteen = Decision(("8", "8"), "T", (Move.STAND, Move.HIT, Move.DOUBLE), True, 4)
    assert followed(sixteen, 1)[0] is Move.STAND
    aces = Decision(("A", "A"), "A", (Move.STAND, Move.SPLIT), True, 2)
    rules = replace(ODD, hands=3, resplit_aces=True)
    assert indices(ODD).move(solution(rules), aces, -6) is solution(rules).chart_move(aces)


@pytest.mark.parametrize(
    ("rules", "offer", "index"),
    [(STANDARD, Move.INSURE, 3), (STANDARD, Move.EVEN_MONEY, 3), (ODD, Move.INSURE, 1)],
)
def test_insurance_turns_at_its_index(rules, offer, index):
    decision = Decision(("A", "K"), "A", (Move.DECLINE, offer))
    assert followed(decision, index, rules) == (offer, None)
    assert followed(decision, index - 0.01, rules) == (Move.DECLINE, None)


def test_even_money_turns_sooner_where_a_blackjack_pays_less():
    assert -6 < indices(ODD).even_money < -3
    assert followed(decision_for(ODD, ("A", "K"), "A"), 0, ODD)[0] is Move.EVEN_MONEY


def test_a_hand_near_a_charlie_keeps_to_its_own_chart():
    assert followed(decision_for(ODD, tuple("2344"), "2"), 6, ODD) == (Move.HIT, None)


@pytest.mark.parametrize("rules", [STANDARD, ODD])
def test_any_decision_gets_a_move_on_offer_and_the_play_behind_it(rules):
    rng = random.Random(1)
    for _ in range(4000):
        hand = Hand(tuple(rng.choices(KINDS, k=rng.choice((2, 2, 3, 4)))))
        if ends_by_itself(rules, hand) or max(map(hand.cards.count, KINDS)) > 3:
            continue
        moves = allowed(rules, hand)
        if rng.random() < 0.3:
            moves = tuple(move for move in moves if move not in (Move.DOUBLE, Move.SPLIT))
        decision, count = Decision(hand.cards, rng.choice(KINDS), moves), rng.uniform(-9, 9)
        move, play = followed(decision, count, rules)
        assert move in moves
        assert (play is None) == (move is solution(rules).chart_move(decision))


def test_indices_survive_storage_and_damage_is_found():
    data = indices(ODD).to_bytes()
    assert Indices.from_bytes(data) == indices(ODD)
    for damaged in data[:-8], data[::-1], data[:50] + b"x" + data[51:]:
        with pytest.raises(ValueError, match="not a set of indices"):
            Indices.from_bytes(damaged)


def test_a_shoe_shuffled_every_round_has_no_indices():
    with pytest.raises(RuleError, match="nothing to count"):
        solve_indices(HOME)
