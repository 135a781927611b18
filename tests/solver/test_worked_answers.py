"""The solver against tests/data, and against figures that others have published."""

import pytest

from game.engine.moves import decision_for
from game.engine.rules import CLASSIC, HOME, STANDARD, TOUGH, Rules, from_query
from game.solver import blackjack_chance, dealer_odds, move_values
from tests.solver.cases import answers, solved

ONE_DECK = Rules(decks=1, surrender=False)


def by_rules(line):
    return line["rules"]


@pytest.mark.parametrize(
    "line", answers("expectations") + answers("relative_expectations"), ids=by_rules
)
def test_expectation(line):
    assert solved(from_query(line["rules"])).expectation == pytest.approx(
        line["expectation"], abs=1e-9
    )


@pytest.mark.parametrize("line", answers("charts"), ids=by_rules)
def test_chart(line):
    assert solved(from_query(line["rules"])).chart.first_choices() == line["chart"]


@pytest.mark.parametrize("line", answers("hands"), ids="{0[hand]}-{0[up]}-{0[seen]}".format)
def test_hand(line):
    rules = from_query(line["rules"])
    values = move_values(rules, decision_for(rules, tuple(line["hand"]), line["up"]), line["seen"])
    assert values == pytest.approx(line["values"], abs=1e-9)


@pytest.mark.parametrize("line", answers("relative_hands"), ids="{0[hand]}-{0[up]}".format)
def test_a_relatives_hand_worked_out_and_looked_up(line):
    rules = from_query(line["rules"])
    asked = decision_for(rules, tuple(line["hand"]), line["up"])
    assert move_values(rules, asked) == pytest.approx(line["values"], abs=1e-9)
    assert solved(rules).values(asked) == pytest.approx(line["values"], abs=1e-9)


@pytest.mark.parametrize(
    ("rules", "per_cent"),
    [
        # Atlantic City.
        (Rules(decks=8, surrender=False), -0.43),
        (STANDARD, -0.33),
        (HOME, 1.32),
        (TOUGH, -2.19),
        (CLASSIC, -0.41),
    ],
)
def test_known_edges(rules, per_cent):
    assert round(100 * solved(rules).expectation, 2) == per_cent


@pytest.mark.parametrize(("double_after_split", "per_cent"), [("yes", 0.184), ("no", 0.042)])
def test_wizard_of_odds_edges_for_one_deck(double_after_split, per_cent):
    """Blackjack appendix 9, to one unit in its last place: the first is 0.1831 here."""
    rules = ONE_DECK.changed("double_after_split", double_after_split)
    assert 100 * solved(rules).expectation == pytest.approx(per_cent, abs=0.001)


@pytest.mark.parametrize(
    ("cards", "published"),
    [
        ("65", {"stand": -0.634013, "hit": 0.172946, "double": 0.240259}),
        ("A7", {"stand": -0.101015, "hit": -0.108386, "double": -0.357778}),
    ],
)
def test_wizard_of_odds_values_against_an_ace(cards, published):
    values = solved(ONE_DECK).values(decision_for(ONE_DECK, tuple(cards), "A"))
    assert values == pytest.approx(published, abs=5e-7)


def test_blackjackinfo_dealer_busts():
    busts = [round(100 * dealer_odds(ONE_DECK, up)["bust"], 2) for up in "23456789TA"]
    assert busts == [35.30, 37.56, 40.28, 42.89, 42.08, 25.99, 23.86, 23.34, 23.25, 16.98]


@pytest.mark.parametrize(("decks", "per_cent"), [(1, 4.83), (6, 4.75)])
def test_how_often_a_blackjack_is_dealt(decks, per_cent):
    assert round(100 * blackjack_chance(Rules(decks=decks)), 2) == per_cent


@pytest.mark.parametrize(("pays", "payout"), [("3:2", 1.5), ("7:5", 1.4), ("6:5", 1.2)])
def test_even_money(pays, payout):
    """Of the 309 cards left, 214 are not tens: waiting is worth 1.0388, 0.9696 and 0.8311."""
    rules = Rules(blackjack=pays)
    values = move_values(rules, decision_for(rules, ("A", "K"), "A"))
    assert values == pytest.approx({"decline": payout * 214 / 309, "even_money": 1}, abs=1e-12)
