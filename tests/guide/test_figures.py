"""The figures on the pages, against worked answers and published ones."""

import re
from pathlib import Path

import pytest
from django.conf import settings
from django.template import engines

from game.engine.rules import READY_MADE, from_query
from guide.chapters import CHAPTERS
from guide.pages import chapter_text
from tests.guide.reading import UNUSUAL, number, prose, read, rows, words
from tests.support.answers import answers

pytestmark = pytest.mark.django_db

EXPECTATIONS = {from_query(each["rules"]): each["expectation"] for each in answers("expectations")}
RULE_SETS = [*(rules.address for rules in READY_MADE.values()), *UNUSUAL]


def test_no_percentage_is_typed_in():
    for file in (Path(settings.ASSETS) / "templates" / "guide").rglob("*.html"):
        markup = re.sub(r"{%.*?%}|{{.*?}}", "", file.read_text(encoding="utf-8"))
        text = re.sub(r"<[^>]+>", "", markup)
        assert not re.findall(r"\d ?(?:%|per cent)", text), file.name


@pytest.mark.parametrize("query", RULE_SETS)
@pytest.mark.long
def test_no_sentence_is_missing_its_figure(query, monkeypatch):
    monkeypatch.setattr(engines["django"].engine, "string_if_invalid", "MISSING %s")
    for chapter in CHAPTERS:
        text = chapter_text(chapter, from_query(query))
        # The chart leaves blank a cell that the shoe cannot deal.
        assert re.findall(r"MISSING (?!cell\.html)\S+|\b(?:None|nan)\b", text) == [], chapter.slug


@pytest.mark.parametrize(
    ("key", "said"),
    [
        ("standard", "it leaves a house edge of 0.33%"),
        ("home", "are in your favour by 1.32%"),
        ("tough", "it leaves a house edge of 2.19%"),
        ("classic", "it leaves a house edge of 0.41%"),
    ],
)
def test_the_edge_follows_the_rules(key, said):
    assert said in prose("strategy", f"rules={key}")


def test_each_rules_effect_is_the_worked_answer():
    lines = read("/guide/rule-variations/").select(".effects tbody tr")
    shown = {from_query(line["data-query"]): number(words(line.td)) for line in lines}
    standard = EXPECTATIONS[READY_MADE["standard"]]
    known = shown.keys() & EXPECTATIONS.keys()
    assert len(known) == 23
    for rules in known:
        assert shown[rules] == pytest.approx(100 * (EXPECTATIONS[rules] - standard), abs=0.005)
    not_ace = from_query("surrender=not-ace")
    assert shown[from_query("surrender=no")] < shown[not_ace] <= 0
    assert [shown[rules] for rules in shown.keys() - known - {not_ace}] == [0, 0, 0]
    assert list(shown.values()) == sorted(shown.values(), reverse=True)


def test_each_casino_table_can_be_played():
    tables = read("/guide/rule-variations/").select(".tables.wide .rule-set")
    assert [(table.a["href"], words(table.select_one(".edge b"))) for table in tables] == [
        ("/play/?rules=vegas", "0.53%"),
        ("/play/?rules=atlantic", "0.43%"),
        ("/play/?rules=european", "0.51%"),
        ("/play/?rules=double-deck", "0.38%"),
        ("/play/?rules=six-five", "2.00%"),
    ]
    assert "Atlantic City" in words(tables[1])


def test_custom_rules_stand_beside_the_ready_made():
    table = read(f"/guide/rule-variations/?{UNUSUAL[0]}").select_one(".compared")
    assert rows(table)[0] == ["Decks", "6", "1", "8", "6", "2"]


def test_the_dealers_busts_are_the_published_ones():
    table = rows(read("/guide/dealer/?rules=home").find(id="finishes-in-numbers"))
    published = [35.30, 37.56, 40.28, 42.89, 42.08, 25.99, 23.86, 23.34, 23.25, 16.98]
    assert [number(row[1]) for row in table] == pytest.approx(published, abs=0.056)
    assert [sum(map(number, row[1:])) for row in table] == pytest.approx([100] * 10, abs=0.3)


def test_without_a_peek_the_dealer_can_finish_on_blackjack():
    table = read(f"/guide/dealer/?{UNUSUAL[0]}").find(id="finishes-in-numbers")
    assert rows(table)[-1][-1] == f"{32 / 103:.1%}"


@pytest.mark.parametrize(
    ("key", "hole_odds", "loss"),
    [("standard", ["96", "+10", "+960"], "7.4%"), ("home", ["16", "+10", "+160"], "5.9%")],
)
def test_the_arithmetic_of_insurance(key, hole_odds, loss):
    page = read(f"/guide/insurance/?rules={key}")
    assert rows(page.select_one(".sum"))[0][1:] == hole_odds
    assert f"which is {loss} of all" in words(page)


def test_even_money_is_right_only_below_three_to_two():
    table = rows(read("/guide/insurance/?rules=tough").find(id="by-payout"))
    assert [(row[0], row[1], row[3]) for row in table[1:4]] == [
        ("3 to 2", "1.039", "Decline"),
        ("7 to 5", "0.969", "Take it"),
        ("6 to 5", "0.831", "Take it"),
    ]
    assert "Tough dealer rules, take it." in prose("insurance", "rules=tough")
    assert "Standard rules, decline it." in prose("insurance")
    assert "at 6 to 5, as under Tough dealer rules, take it." in prose("faq", "rules=tough")


@pytest.mark.parametrize("query", RULE_SETS)
def test_every_line_of_the_payouts_is_the_round_that_it_describes(query):
    tables = read(f"/guide/payouts/?{query}").select(".payouts")
    assert [[number(row[2]) for row in rows(table)] for table in tables] == [
        [10, 10, 10, 0, -10, -10],
        [10 * from_query(query).payout, 0, -10],
        [20, 0, -20],
        [20, 10, 0, -20, 20],
        [30, -40],
        [-5],
        [0, 5, -5, -15],
        [10],
        [10],
    ]


def test_a_payout_that_the_rules_lack_says_so():
    captions = read("/guide/payouts/").select(".payouts caption")
    assert list(map(words, captions)) == ["Standard rules have no Charlie. If they did:"]


def test_hands_are_added_up_as_the_engine_counts_them():
    sums = [words(line) for line in read("/guide/card-values/").select(".plate .baize p")]
    assert {"11 + 1 + 1 + 5 Soft 18", "1 + 1 + 10 Hard 12", "1 + 2 + 4 + 8 Hard 15"} <= set(sums)


def test_the_long_run_is_the_edge_against_the_square_root():
    table = rows(read("/guide/strategy/").find(id="long-run"))
    # 10,000 rounds of 10, at -0.330% and the published deviation of about 1.14 bets.
    assert table[2] == ["10,000", "−330", "−2,210 to +1,550", "39%"]


def test_the_martingale_breaks_even_on_a_fair_coin():
    table = read("/guide/strategy/").select_one(".sum")
    assert [row[1:] for row in rows(table)] == [["127", "+5", "+635"], ["1", "−635", "−635"]]


def test_a_line_of_the_score_sheet_adds_up_to_nothing():
    scores = read("/guide/with-friends/").select("#a-line td.number")
    assert [number(words(score)) for score in scores] == [15, 10, -20, -5]


def test_the_sheet_is_for_the_home_game_unless_other_rules_are_chosen():
    assert "5 cards without busting" in words(read("/guide/score-sheet/").article)
    assert "pays 6 to 5" in words(read("/guide/score-sheet/?rules=tough").article)
