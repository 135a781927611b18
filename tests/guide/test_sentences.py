"""Sentences that hold at most tables, read at the tables where they would not."""

import re

import pytest

from game.engine.rules import CHOICES, from_query
from game.solver import best_move, move_values
from guide.examples import EXAMPLES
from tests.guide.reading import BARE, EXTREME, number, prose, read, rows, words

pytestmark = pytest.mark.django_db


def sheet(query):
    return words(read(f"/guide/score-sheet/?{query}").article)


@pytest.mark.parametrize(
    ("slug", "query", "false", "true"),
    [
        ("strategy", BARE, "toss of a coin", "Luck has most say in the first row."),
        ("strategy", BARE, "never notice", "lose about 46.1. That is the average"),
        ("strategy", BARE, "raise the stake", "allow no doubling, so simply hit"),
        ("strategy", BARE, "small share", "loses the same share of itself"),
        ("dealer", BARE, "add to your bet", "a blackjack may be waiting"),
        ("double-split-surrender", BARE, "close to even", "each that a table allows"),
        ("double-split-surrender", BARE, "you may split them", "allow no splitting"),
        ("insurance", BARE, "rules, take it", "offer no even money"),
        ("faq", BARE, "take it", "offer no even money"),
        ("faq", BARE, "only after a split", "seldom see both bust"),
        ("glossary", BARE, "far larger than the edge", "Over a few rounds it outweighs"),
        ("dealer", "rules=tough", "stand on 17 or more", "16 or less and on soft 17"),
        ("how-to-play", "rules=tough", "stand on 17 or more", "16 or less and on soft 17"),
        ("how-to-play", "rules=home", "no card could help", "even on a soft 21 that is one card"),
        ("how-to-play", "rules=standard", "one card short", "since no card could help"),
        ("strategy", "rules=home", "your new total.", "in the chart for that many cards"),
        ("strategy", BARE, "pair that you may split", "Pairs, if you have a pair."),
        ("strategy", "decks=1&hands=1", "each pair is played", "nearly always best played as"),
        ("double-split-surrender", "hands=1", "you may split is", "A pair is judged as a pair"),
        ("double-split-surrender", "rules=standard", "4 hands. Doubling", "split only once"),
        ("double-split-surrender", "resplit_aces=yes", "split only once", "you may split again"),
        ("how-to-play", EXTREME[6], "beats every hand", "has not already been settled"),
        ("faq", EXTREME[6], "any other 21", "it has won before the dealer plays"),
        ("faq", EXTREME[7], "thousands of rounds", "favour a perfect player, by 4.62%"),
        ("insurance", "rules=six-five", "rules, take it", "let you insure the blackjack"),
        ("faq", "rules=six-five", "take it", "offer no even money"),
        ("insurance", "rules=standard", "at every table", "withdraw the offer"),
    ],
)
def test_a_sentence_suits_the_rules(slug, query, false, true):
    text = prose(slug, query)
    assert false not in text
    assert true in text


@pytest.mark.parametrize("query", EXTREME)
def test_the_example_of_even_money_agrees_with_the_sum_above_it(query):
    page = read(f"/guide/insurance/?{query}&example=even-money&moves=even_money")
    advised = "the sure thing is also the better thing" in words(page)
    assert bool(page.select("#play-even-money .verdicts > .right")) is advised
    assert advised is (from_query(query).payout < 1.5)


@pytest.mark.parametrize("query", EXTREME)
def test_an_example_that_asks_for_a_move_asks_for_the_best(query):
    asked = {
        "hit": "first-hit soft-to-hard many-aces charlie strong-card soft-18",
        "stand": "first-stand dealer-17 weak-card tens paid-pair",
        "decline": "insurance insured-blackjack",
        "double": "double",
        "split": "split split-aces",
        "surrender": "surrender",
    }
    for move, names in asked.items():
        for name in names.split():
            (dealt,) = EXAMPLES[name].play(from_query(query), ())
            assert best_move(move_values(dealt.rules, dealt.decision)) == move, name


def test_with_no_doubling_the_example_asks_for_the_hit_that_was_advised():
    page = read(f"/guide/strategy/?{BARE}&example=ten&moves=hit")
    assert "hitting was right" in words(page.find(id="play-ten"))


def test_two_queens_can_be_split_at_a_table_with_no_splitting():
    example = read(f"/guide/strategy/?{BARE}").find(id="try-tens")
    assert "no splitting, so it is added" in words(example)
    assert not example.find(id="tens-split").has_attr("disabled")


def test_a_wrong_move_is_held_against_the_best_and_no_other():
    page = read("/guide/double-split-surrender/?example=surrender&moves=stand")
    verdict = page.select_one("#play-surrender .verdicts > li")
    verdict.details.decompose()
    assert "standing" in words(verdict)
    assert "hitting" not in words(verdict)


def test_an_insured_blackjack_at_six_to_five_nets_ten_or_seven():
    page = read("/guide/payouts/?rules=six-five")
    lines = [row for table in page.select(".payouts") for row in rows(table)]
    assert [number(row[2]) for row in lines if "insure a blackjack" in row[0]] == [10, 7]
    assert not [row for row in lines if "even money" in row[0]]
    assert "10 up if the dealer has a blackjack too, and 7 up if not" in prose(
        "insurance", "rules=six-five"
    )
    played = read("/guide/insurance/?rules=six-five&example=insured-blackjack&moves=insure")
    assert "Decline was better" in words(played.find(id="play-insured-blackjack"))


def test_six_to_five_costs_what_is_published_with_even_money_and_without():
    assert "6 to 5 rises from 1.30% to 1.36%" in prose("rule-variations")


@pytest.mark.long
def test_a_surrender_with_no_peek_is_called_early_wherever_it_is_advised():
    for slug in ("how-to-play", "double-split-surrender", "dealer", "payouts", "strategy"):
        page = read(f"/guide/{slug}/?peek=no")
        assert "early surrender" in words(page.article), slug
        for advice in page.select(".tip, .plays, #try-surrender"):
            said = words(advice).lower()
            assert ("surrender" in said) is ("early surrender" in said), said
    assert "Early surrender, while you still may" in prose("counting", "peek=no")
    judged = read("/guide/double-split-surrender/?peek=no&example=surrender&moves=hit")
    assert "surrendering early beats hitting" in words(judged.find(id="play-surrender"))
    assert "Early surrender:" in sheet("peek=no")
    assert "early surrender" not in prose("strategy")


def test_the_other_rule_changes_soft_17_alone():
    link = read("/guide/dealer/?rules=home").select_one("#try-dealer-17 .task a")
    assert link["href"] == "/guide/dealer/?rules=home&soft17=hit#try-dealer-17"


def test_the_score_sheet_says_what_is_banned():
    banned = re.findall(r"No (\w+)", sheet(BARE))
    assert banned == ["doubling", "splitting", "surrender", "insurance", "Charlie"]
    assert "There is no even money." in sheet("rules=six-five")


@pytest.mark.long
def test_the_score_sheet_tells_every_value_of_every_rule_apart():
    for key, values in CHOICES.items():
        if key not in ("decks", "charlie"):
            said = {sheet(f"decks=1&{key}={word}") for word in values}
            assert len(said) == len(values), key


def test_the_score_sheet_has_a_column_for_each_of_seven_people():
    assert "two to seven people" in prose("with-friends")
    assert len(read("/guide/score-sheet/").select(".score thead td")) == 7


def test_the_faq_explains_soft_17():
    answer = read("/guide/faq/").find(id="what-is-soft-17").find_next_sibling("p")
    assert "an ace is counting 11" in words(answer)
