"""The expectation and the charts, averaged afresh from the values of single hands."""

import random
from collections import Counter, defaultdict
from functools import cache
from itertools import combinations_with_replacement, product
from math import comb, prod

import pytest

from game.engine import cards as deck
from game.engine.errors import CardError
from game.engine.hand import Hand, is_blackjack, total
from game.engine.moves import ends_by_itself
from game.engine.rules import HOME, STANDARD, TOUGH, Rules, from_query
from game.solver import expectation_after, move_values
from tests.solver.cases import DECK, RANKS, any_rules, decision, solved, unseen

pytestmark = pytest.mark.filterwarnings("error")

RULE_SETS = [
    *(any_rules(random.Random(seed)) for seed in range(6)),
    from_query("decks=1&blackjack=1:1&pairs=rank&peek=no&charlie=5"),
    from_query("decks=2&blackjack=2:1&hands=1&pairs=rank&double=none"),
    from_query("decks=1&blackjack=6:5&insurance=no&resplit_aces=yes&hit_split_aces=yes"),
]


def by_query(rules):
    return rules.stored


def dealt(shoe, size):
    """Each hand of so many cards and each up card: its chance, and that of a dealer's blackjack."""
    ranks = [rank for rank in deck.RANKS if shoe[rank]]
    for cards, up in product(combinations_with_replacement(ranks, size), ranks):
        hand = Counter(cards)
        ways = prod(comb(shoe[rank], count) for rank, count in hand.items())
        chance = ways / comb(shoe.total(), size) * (shoe[up] - hand[up]) / (shoe.total() - size)
        if chance > 0:
            holes = sum(shoe[hole] - hand[hole] for hole in ranks if is_blackjack((up, hole)))
            yield cards, up, chance, holes / (shoe.total() - size - 1)


def expectation(rules, shoe, values):
    result = 0
    for cards, up, chance, blackjack in dealt(shoe, 2):
        offer = rules.insurance and up == "A"
        if is_blackjack(cards):
            worth = max((1 - blackjack) * float(rules.payout), offer and rules.even_money)
            worth += (offer and not rules.even_money) * max(1.5 * blackjack - 0.5, 0)
        else:
            peeked = blackjack * rules.peek
            worth = (1 - peeked) * max(values(decision(rules, cards, up)).values()) - peeked
            worth += offer * max(1.5 * blackjack - 0.5, 0)
        result += chance * worth
    return result


@pytest.mark.parametrize("rules", RULE_SETS, ids=by_query)
def test_the_expectation(rules):
    solution = solved(rules)
    expected = expectation(rules, Counter(deck.RANKS * 4 * rules.decks), solution.values)
    assert solution.expectation == pytest.approx(expected, abs=1e-12)


def test_the_expectation_with_cards_out():
    """No twos or fives, one six, and enough tens for insurance and even money."""
    rules, seen = Rules(decks=1), "2222333445555666"
    values = cache(lambda asked: move_values(rules, asked, seen))
    expected = expectation(rules, Counter(unseen(rules, seen)), values)
    assert expectation_after(rules, seen) == pytest.approx(expected, abs=1e-12)


def test_two_decks_less_one_are_one():
    two_decks = HOME.changed("decks", "2")
    assert expectation_after(two_decks, DECK) == pytest.approx(solved(HOME).expectation, abs=1e-12)


@pytest.mark.parametrize("left", ["T" * 16, "A" + "T" * 16, "AAAA" + "456789" * 4])
def test_a_shoe_without_aces_or_tens_has_an_expectation(left):
    rules = Rules(decks=1)
    assert abs(expectation_after(rules, unseen(rules, left))) < 1


def test_a_round_needs_cards():
    with pytest.raises(CardError, match="Too few cards"):
        expectation_after(HOME, DECK[4:])


def cells(rules, size):
    """By section, row and column: the hands that have a say, each with its weight."""
    found = defaultdict(list)
    ranks = deck.RANKS * 4 if size == 2 else DECK
    for cards, up, chance, blackjack in dealt(Counter(ranks * rules.decks), size):
        if not ends_by_itself(rules, Hand(cards)):
            points, soft = total(cards)
            place = "soft" if soft else "hard", str(points)
            if size == 2 and rules.is_pair(*cards):
                place = "pairs", RANKS[deck.value(cards[0]) - 1]
            weight = chance * (1 - rules.peek * blackjack)
            found[*place, RANKS[deck.value(up) - 1]].append((decision(rules, cards, up), weight))
    return found


@pytest.mark.parametrize(
    ("rules", "size"),
    [*((rules, 2) for rules in RULE_SETS), (HOME, 3), (HOME, 4), (RULE_SETS[6], 4)],
)
def test_the_chart(rules, size):
    solution = solved(rules)
    for (section, row, up), hands in cells(rules, size).items():
        sums, whole = Counter(), sum(weight for _, weight in hands)
        for asked, weight in hands:
            for move, worth in solution.values(asked).items():
                sums[move] += worth * weight / whole
        cell = solution.charts[size].sections[section][row][up]
        assert cell.values == pytest.approx(dict(sums), abs=1e-12)
        assert list(cell.ranking) == sorted(sums, key=lambda move: -round(sums[move], 11))
        assert cell.move is cell.ranking[0]
        assert cell.fallback is (None if cell.move in ("hit", "stand") else cell.ranking[1])
        example = decision(rules, cell.example, up)
        assert solution.cell(example) == (size, section, row, up)


@pytest.mark.parametrize("rules", [STANDARD, TOUGH], ids=by_query)
def test_the_cells_and_the_blackjacks_make_up_every_deal(rules):
    rows = [row for rows in solved(rules).chart.sections.values() for row in rows.values()]
    blackjacks = 4 * 16 * rules.decks**2 / comb(52 * rules.decks, 2)
    assert sum(cell.chance for row in rows for cell in row.values()) == pytest.approx(
        1 - blackjacks
    )


def test_only_a_charlie_rule_has_charts_for_more_cards():
    assert list(solved(STANDARD).charts) == [2]
    assert list(solved(HOME).charts) == [2, 3, 4]


def test_the_exact_cards_can_overrule_the_chart():
    asked = decision(STANDARD, "754", "T")
    values = solved(STANDARD).values(asked)
    assert solved(STANDARD).chart_move(asked) == "hit"
    assert values["stand"] > values["hit"]
