import re

import pytest
from hypothesis import given, settings

from game.advice.charts import UP_CARDS
from game.advice.summary import summary
from game.engine.rules import NAMED
from game.solver import solve
from tests.advice.decisions import solved
from tests.support.strategies import any_rules

MOVE = "surrender|split|double|stand|hit"


def listed(words, order):
    """The cards or totals of “2 to 6, 9 or ace”."""
    if words == "any card":
        return list(order)
    if ends := re.fullmatch(r"(\d+) or (less|more)", words):
        at = order.index(ends[1])
        return order[: at + 1] if ends[2] == "less" else order[at:]
    named = []
    for part in re.split(", | or ", re.sub(r"^an? ", "", words)):
        ends = [each.removesuffix("s").replace("ace", "A") for each in part.split(" to ")]
        ends = [each if each in order else each.replace("10", "T") for each in ends]
        named += order[order.index(ends[0]) : order.index(ends[-1]) + 1]
    return named


def understood(text, chart):
    """What a reader takes from a sentence, knowing nothing of how it was made."""
    hands = r"(hard|soft|a pair of) (.+?)"
    if said := re.fullmatch(rf"({MOVE})(?: on)? {hands}(?: against (.+))?\.", text.lower()):
        move, tab, rows, ups = said.groups()
        moves = dict.fromkeys(listed(ups or "any card", list(UP_CARDS)), move)
    else:
        pattern = rf"With {hands}, ((?:{MOVE}) against .+), and otherwise ({MOVE})\."
        tab, rows, clauses, otherwise = re.fullmatch(pattern, text).groups()
        moves = dict.fromkeys(UP_CARDS, otherwise)
        for move, ups in re.findall(rf"({MOVE}) against (.+?)(?=, (?:{MOVE})|$)", clauses):
            moves |= dict.fromkeys(listed(ups, list(UP_CARDS)), move)
    tab = tab.replace("a pair of", "pairs")
    return tab, sorted(listed(rows, list(chart[tab]))), moves


@settings(max_examples=20)
@given(any_rules)
def test_the_sentences_give_every_cell_and_say_what_their_entries_do(rules):
    solution = solve(rules)
    chart, sentences = solution.chart.first_choices(), summary(solution)
    for each in sentences:
        assert understood(each.text, chart) == (each.tab, sorted(each.rows), each.moves)
    for tab, rows in chart.items():
        for row, cells in rows.items():
            for up, move in cells.items():
                assert next(s for s in sentences if s.names(tab, row, up)).moves[up] == move


@pytest.mark.parametrize("name", ["standard", "vegas"])
def test_a_few_sentences_are_enough(name):
    texts = [each.text for each in summary(solved(NAMED[name]))]
    assert len(texts) <= 25
    assert "With hard 13 to 16, stand against 2 to 6, and otherwise hit." in texts


def test_they_are_on_the_page_the_card_and_in_json(visitor):
    entries = visitor.client.get("/strategy/?format=json").json()["summary"]
    assert entries[1] == {
        "text": "Surrender hard 16 against 9, 10 or ace.",
        "tab": "hard",
        "rows": ["16"],
        "moves": dict.fromkeys("9TA", "surrender"),
    }
    for page in "/strategy/", "/strategy/card/":
        assert visitor.open(page).text(".in-words dd") == " ".join(each["text"] for each in entries)


def test_a_compared_chart_explains_every_letter(visitor):
    visitor.open("/strategy/?decks=8&soft17=hit&surrender=no&vs_rules=standard")
    assert "H/R" in visitor.text(".grid")
    assert "R Surrender" in visitor.text(".chart-key")
    assert "Before the stroke" in visitor.text(".chart-key")


def test_surrender_with_no_peek_is_called_early(visitor):
    assert "surrender is early" in visitor.open("/strategy/?peek=no").text("#early")
    assert not visitor.open("/strategy/?rules=european").text("#early")
