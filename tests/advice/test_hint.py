import pytest

from game.advice.charts import UP_CARDS, row_label, shown_chart
from game.advice.solution_cache import solution_for
from game.advice.why import explain
from game.display.vocabulary import CHIPS, POINTS
from game.engine.moves import Decision, Move
from game.engine.rules import HOME, STANDARD, TOUGH, from_query
from game.table.views.hints import hint
from tests.advice.decisions import VARIED, decision, drawn, random_decisions, solved
from tests.support.answers import answers


def marked(rules, asked):
    """The open tab, the row and column of the marked cell, and what that cell says."""
    page = drawn("hint", hint=hint(solved(rules), asked))
    (cell,), (tab,) = page.select(".current"), page.select("input[checked]")
    table = cell.find_parent("table")
    assert tab["value"] in table["class"]
    assert [each["value"] for each in page.select("input")] == ["hard", "soft", "pairs"]
    column = table.select("thead th")[len(cell.find_previous_siblings())]
    return tab["value"], cell.parent.th.text, column.text, cell.select_one(".sr").text


@pytest.mark.parametrize(
    ("rules", "hand", "up", "without", "cell"),
    [
        (STANDARD, "T6", "K", (), ("hard", "16", "10", "Your hand: Surrender")),
        (STANDARD, "A7", "3", (), ("soft", "A,7", "3", "Your hand: Double")),
        (STANDARD, "A25", "3", (), ("soft", "A,7", "3", "Your hand: Stand")),
        (STANDARD, "T55", "A", (), ("hard", "20", "A", "Your hand: Stand")),
        (STANDARD, "AA", "8", (), ("pairs", "A,A", "8", "Your hand: Split")),
        (STANDARD, "AA", "8", (Move.SPLIT,), ("soft", "Soft 12", "8", "Your hand: Hit")),
        (TOUGH, "KQ", "6", (), ("hard", "20", "6", "Your hand: Stand")),
        (HOME, "T4", "5", (), ("hard", "14", "5", "Your hand: Stand")),
        (HOME, "2345", "5", (), ("hard", "14", "5", "Your hand: Hit")),
    ],
)
def test_the_hand_is_marked_on_its_own_tab(rules, hand, up, without, cell):
    assert marked(rules, decision(rules, hand, up, without)) == cell


@pytest.mark.parametrize("rules", VARIED, ids=lambda rules: rules.address)
def test_every_hand_has_one_cell_with_a_move_on_offer(rules):
    for asked, _ in random_decisions(rules, 120):
        shown = hint(solved(rules), asked)
        cells = [cell for tab in shown.tabs for row in tab.rows for cell in row.cells if cell]
        (current,) = (cell.mark.move for cell in cells if cell.current)
        why = explain(solved(rules), asked, bet=10, words=POINTS)
        assert {current, why.best} <= set(asked.moves)
        assert (current != why.best) == ("overrule" in "".join(why.notes))


def test_it_says_when_the_first_choice_is_gone():
    shown = hint(solved(STANDARD), decision(STANDARD, "A25", "3"))
    assert shown.note == "The chart’s first choice, double, is not on offer."


def test_it_leads_with_the_best_move_where_the_cards_overrule_the_cell():
    asked = decision(STANDARD, "754", "T")
    why = explain(solved(STANDARD), asked, bet=10, words=POINTS)
    page = drawn("hint", hint=hint(solved(STANDARD), asked), why=why)
    assert page.select_one(".verdict b").text == "Stand"
    assert page.select_one(".caveat").text.startswith("The chart says Hit")
    assert marked(STANDARD, asked) == ("hard", "16", "10", "Your hand: Hit")


def test_insurance_and_even_money_are_advised_without_a_cell():
    insurance = hint(solved(STANDARD), Decision(("8", "8"), "A", (Move.DECLINE, Move.INSURE)))
    assert (insurance.spot, insurance.open) == ("Insurance against an ace", "pairs")
    assert not drawn("hint", hint=insurance).select(".current")
    blackjack = decision(TOUGH, "AT", "A")
    names = [
        explain(solved(TOUGH), blackjack, bet=10, words=words).name for words in (POINTS, CHIPS)
    ]
    assert names == ["Sure win", "Even money"]


def test_between_rounds_it_is_the_plain_chart_with_like_rows_run_together():
    page = drawn("hint", hint=hint(solved(STANDARD)))
    labels = [row.text for row in page.select(".hard tbody th")]
    assert labels == ["8 or less", "9", "10", "11", "12", "13–14", "15", "16", "17 or more"]
    assert not page.select(".current")


@pytest.mark.parametrize("answer", answers("charts")[:4], ids=lambda answer: answer["rules"])
def test_the_drawn_chart_is_the_known_chart(answer):
    page = drawn("chart", chart=shown_chart(solved(from_query(answer["rules"]))))
    for section, rows in answer["chart"].items():
        said = {
            row.th.text: [cell.select_one(".sr").text for cell in row.select("td")]
            for row in page.select(f".{section} tbody tr")
        }
        for row, moves in rows.items():
            label = row_label(section, row)
            assert [text.split(",")[0].lower() for text in said[label]] == [
                moves[up] for up in UP_CARDS
            ]


def test_soft_rows_that_run_down_to_two_aces_read_as_one(db):
    soft = hint(solution_for(TOUGH)).tabs[1]
    assert [row.label for row in soft.rows] == ["A,6 or less", "A,7", "A,8–A,9"]
