"""Nearly empty shoes: exact values wherever they exist, and a clear refusal where they do not."""

import random
from collections import Counter
from itertools import product
from math import isfinite

import numpy as np
import pytest

from game.engine.errors import CardError
from game.engine.moves import decision_for
from game.engine.rules import Rules, from_query
from game.solver import bust_chance, dealer_odds, move_values, running_out
from game.solver.shoe import tally
from tests.solver.cases import RANKS, any_decision, any_left, any_rules, decision, leaving
from tests.solver.reference import OutOfCardsError, Reference

pytestmark = pytest.mark.filterwarnings("error")


def values_with(query, cards, up, left):
    rules = from_query(query)
    asked = decision_for(rules, tuple(cards), up)
    return move_values(rules, asked, leaving(rules, asked, left))


def test_refused_exactly_when_the_reference_runs_out_of_cards():
    rng, tried = random.Random(1), Counter()
    for _ in range(160):
        rules = any_rules(rng, hands=rng.choice((2, 3, 4, 4)))
        asked = any_decision(rng, rules, pair=rng.random() < 0.7)
        left = any_left(rng, rules, asked, rng.randint(1, 8))
        seen = leaving(rules, asked, left)
        if set(left + asked.up) == {"A", "T"} and asked.up not in left:
            continue
        try:
            expected = Reference(rules, asked.up).values(asked, left)
        except OutOfCardsError:
            expected = None
            with pytest.raises(CardError, match="Too few cards"):
                move_values(rules, asked, seen)
        else:
            assert move_values(rules, asked, seen) == pytest.approx(expected, abs=1e-12)
        tried["split" in asked.moves, expected is None] += 1
    assert len(tried) == 4
    assert min(tried.values()) >= 10


def test_any_remnant_gives_sound_figures_or_a_refusal():
    rng, answered = random.Random(2), 0
    for _ in range(300):
        rules = any_rules(rng)
        asked = any_decision(rng, rules, pair=rng.random() < 0.5)
        seen = leaving(rules, asked, any_left(rng, rules, asked, rng.randint(0, 40)))
        try:
            values = move_values(rules, asked, seen)
        except CardError:
            continue
        answered += 1
        assert tuple(values) == asked.moves
        assert all(isfinite(worth) and abs(worth) < 8 + 1e-9 for worth in values.values())
        out = (*asked.cards, *asked.cards[: asked.from_split], *seen)
        assert sum(dealer_odds(rules, asked.up, out).values()) == pytest.approx(1)
        assert "hit" not in values or 0 <= bust_chance(rules, asked, seen) <= 1
    assert answered > 200


@pytest.mark.parametrize(
    ("query", "cards", "up", "left", "message"),
    [
        ("", "T6", "T", "", "none is left"),
        ("", "T6", "T", "9", "only 1 is left"),
        ("", "T6", "6", "23", "only 2 are left"),
        ("", "88", "6", "TTT", "only 3 are left"),
        ("resplit_aces=yes", "AA", "T", "AA9T", "only 4 are left"),
        ("", "AT", "A", "", "none is left"),
    ],
)
def test_too_few_cards(query, cards, up, left, message):
    with pytest.raises(CardError, match=f"Too few cards to finish the round: {message}"):
        values_with(query, cards, up, left)


def test_two_cards_can_be_enough():
    assert values_with("", "T6", "T", "5T") == pytest.approx(
        {"stand": 0, "hit": 0, "double": 0, "surrender": -0.5}
    )


def test_a_split_needs_cards_only_for_its_best_play():
    """Hitting an 18 would empty this shoe, but neither hand does."""
    assert values_with("", "88", "6", "TTTT")["split"] == pytest.approx(2)


@pytest.mark.parametrize("peek", ["yes", "no"])
@pytest.mark.parametrize(
    ("cards", "up", "left"), [("96", "A", "T" * 9), ("96", "T", "A" * 20), ("AT", "A", "TT")]
)
def test_a_dealer_who_must_have_blackjack(peek, cards, up, left):
    with pytest.raises(CardError, match="The dealer must have blackjack"):
        values_with(f"peek={peek}", cards, up, left)


@pytest.mark.parametrize("left", ["9T", "9TTTT"])
def test_the_peek_can_give_away_the_hole_card(left):
    assert values_with("", "65", "A", left) == pytest.approx(
        {"stand": -1, "hit": 1, "double": 2, "surrender": -0.5}
    )


@pytest.mark.parametrize(
    ("query", "cards", "up", "left"),
    [
        ("charlie=7", "22", "A", "A" * 12 + "2" * 15 + "355556669"),
        ("charlie=5", "33", "2", "A" * 10 + "2233333334477799T"),
        ("charlie=5", "AA", "A", "A" * 16 + "333367788889"),
    ],
)
def test_many_small_cards_that_just_see_the_round_out(query, cards, up, left):
    query += "&decks=8&resplit_aces=yes&hit_split_aces=yes"
    assert isfinite(values_with(query, cards, up, left)["split"])


def test_sharing_out_agrees_with_trying_every_way():
    rng, answers = random.Random(3), Counter()
    for _ in range(200):
        ranks = rng.sample(RANKS, 3)
        takers = [
            np.array([tally(rng.choices(ranks, k=rng.randint(1, 3))) for _ in range(4)])
            for _ in range(3)
        ]
        cards = tally(rng.choices(ranks, k=6))
        expected = any((sum(picked) == cards).all() for picked in product(*takers))
        assert running_out.can_share_out(cards, takers) == expected
        answers[expected] += 1
    assert min(answers[True], answers[False]) > 20


def test_a_shoe_too_tangled_to_check_is_refused(monkeypatch):
    rules = Rules(decks=1)
    asked = decision(rules, "88", "6")
    seen = leaving(rules, asked, "23459TTTT")
    assert "split" in move_values(rules, asked, seen)
    monkeypatch.setattr(running_out, "_MOST_TRIES", 1)
    with pytest.raises(CardError, match="Too few cards"):
        move_values(rules, asked, seen)
