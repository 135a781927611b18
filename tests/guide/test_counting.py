import random
from collections import Counter

import pytest

from game.engine.cards import DECK, hi_lo
from game.engine.rules import STANDARD
from game.solver import expectation_after
from guide.figures import Figures
from guide.figures.counting import CARDS_A_ROUND, INSURANCE_COUNT, true_counts
from tests.guide.reading import UNUSUAL, number, prose, read, rows

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("decks", [1, 6, 8])
def test_the_counts_are_a_whole_distribution_centred_on_nothing(decks):
    counts, chances = true_counts(STANDARD.changed("decks", str(decks)))
    assert chances.sum() == pytest.approx(1)
    assert counts @ chances == pytest.approx(0, abs=1e-9)


def test_shuffled_shoes_reach_each_count_as_often_as_computed():
    shuffler, tags, seen = random.Random(21), [hi_lo([card]) for card in DECK] * 6, Counter()
    for _ in range(3000):
        shuffler.shuffle(tags)
        for dealt in range(0, len(tags) - STANDARD.shuffle_at, CARDS_A_ROUND):
            true = sum(tags[:dealt]) * 52 / (len(tags) - dealt)
            seen[max(-4, min(4, round(true)))] += 1
    computed = {band.count: band.share for band in Figures(STANDARD).counting.bands}
    assert {count: n / seen.total() for count, n in seen.items()} == pytest.approx(
        computed, abs=0.01
    )


def test_the_straight_line_is_close_to_the_solver_at_a_count_it_was_not_drawn_from():
    counting = Figures(STANDARD).counting
    a_deck_with_count_ten = "23456" * 5 + "789" * 4 + "ATTTT" * 3
    exact = expectation_after(STANDARD, tuple(a_deck_with_count_ten))
    assert counting.expectation + 2 * counting.per_point == pytest.approx(exact, abs=0.001)


def test_insurance_turns_good_near_plus_three():
    assert pytest.approx(10 / 3) == INSURANCE_COUNT


def test_a_flat_bet_gains_nothing_and_a_wide_spread_little():
    flat, *_, widest = rows(read("/guide/counting/").find(id="spreads"))
    assert flat[:3] == ["10", "10", "−3.3"]
    assert 0 < number(widest[2]) < number(widest[3].lstrip("±")) / 10


def test_the_chapter_says_when_counting_is_of_no_use():
    assert "there is nothing to count" in prose("counting", "rules=home")
    assert "the counter still loses" in prose("counting", UNUSUAL[0])
