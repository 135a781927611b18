"""The advice as it is written on the page, read back and held against the solver."""

import re

import pytest

from game.advice.solution_cache import solution_for
from game.engine.moves import Move, decision_for
from game.engine.rules import READY_MADE, from_query
from game.solver import best_move, dealer_odds
from guide.figures.strategy import TIPS
from tests.advice.test_summary import advised
from tests.guide.reading import EXTREME, UNUSUAL, prose, read, rows, words

pytestmark = pytest.mark.django_db

UPS = "23456789TA"
RULE_SETS = [*(rules.address for rules in READY_MADE.values()), *UNUSUAL]

# What each saying means, worked out again from its words: the hands, and the moves it accepts.
SAYINGS = {
    "Never stand on hard 11 or less.": ("hard 5 to 11", lambda move, up: move != "stand"),
    "Stand on hard 17 or more.": ("hard 17 to 20", lambda move, up: move == "stand"),
    "On hard 12 to 16, stand against 2 to 6, and hit against 7 to ace.": (
        "hard 12 to 16",
        lambda move, up: move == ("stand" if up in "23456" else "hit"),
    ),
    "Double hard 10 and 11.": ("hard 10 or 11", lambda move, up: move == "double"),
    "Split aces and eights.": ("aces or 8s", lambda move, up: move == "split"),
    "Never split fives or tens.": ("5s or 10s", lambda move, up: move != "split"),
    "Never stand on soft 17 or less.": ("soft 13 to 17", lambda move, up: move != "stand"),
    "Stand on soft 19 and 20.": ("soft 19 or 20", lambda move, up: move == "stand"),
}


def listed(text):
    """2 to 4, 10 or ace -> 2, 3, 4, 10, ace."""
    for part in re.split(", | or ", text):
        first, _, last = part.partition(" to ")
        yield from map(str, range(int(first), int(last) + 1)) if last else [first]


def rank(name):
    return {"10": "T", "ace": "A"}.get(name, name)


def ups(text):
    return list(UPS) if text == "any card" else [rank(name) for name in listed(text)]


def hands(text):
    section, _, totals = text.lower().partition(" ")
    if section in ("hard", "soft"):
        return [(section, total) for total in listed(totals)]
    return [("pairs", rank(name.removesuffix("s"))) for name in listed(text.lower())]


def charted(query):
    sections = solution_for(from_query(query)).chart.sections
    return lambda section, row, up: sections[section][row][up].move.value


@pytest.mark.parametrize("query", RULE_SETS)
@pytest.mark.parametrize("slug", ["how-to-play", "strategy"])
def test_a_rule_of_thumb_names_exactly_its_exceptions(slug, query):
    best, tips = charted(query), read(f"/guide/{slug}/?{query}").select(".tip")
    assert tips
    for tip in tips:
        covered, accepts = SAYINGS[words(tip.select_one(".saying"))]
        cells = [(*hand, up) for hand in hands(covered) for up in UPS]
        wrong = {cell: best(*cell) for cell in cells if not accepts(best(*cell), cell[2])}
        named = {}
        for line in tip.select("li"):
            held, against, move = re.fullmatch(
                r"With (.+) against (.+), (\w+)\.", words(line)
            ).groups()
            named |= {(*hand, up): move for hand in hands(held) for up in ups(against)}
        assert named == wrong
        assert f" {len(wrong) or 'no'} exception" in words(tip)


def test_every_rule_of_thumb_is_in_the_chapter():
    assert len(read("/guide/strategy/").select(".tip")) == len(TIPS) == len(SAYINGS)


@pytest.mark.parametrize("query", RULE_SETS)
def test_the_chart_in_sentences_is_the_chart(query):
    sections, said = solution_for(from_query(query)).chart.sections, {}
    for table in read(f"/guide/strategy/?{query}").select(".plays"):
        for held, advice in rows(table):
            moves = advised(advice.lower().removesuffix("."))
            said |= {(*hand, up): moves[up] for hand in hands(held) for up in UPS}
    assert len(said) == 10 * (9 + 8 + 10)
    for (tab, row, up), moves in said.items():
        cell = sections[tab][row][up]
        assert moves[0] == cell.move
        if cell.move in (Move.DOUBLE, Move.SURRENDER):
            assert moves[1] == cell.fallback


def test_the_hands_to_surrender_are_listed():
    said = "rules: hard 15 against 10; hard 16 against 9, 10 or ace."
    assert said in prose("double-split-surrender")
    assert "hands to give up" not in prose("double-split-surrender", "rules=classic")


@pytest.mark.parametrize("query", dict.fromkeys([*RULE_SETS, *EXTREME]))
def test_what_the_prose_takes_for_granted_holds(query):
    rules = from_query(query)

    def worth(cards, up):
        return solution_for(rules).values(decision_for(rules, tuple(cards), up))

    hit, stand = Move.HIT, Move.STAND
    assert worth("T3", "5")[hit] < worth("T3", "5")[stand] < 0
    assert worth("T4", "9")[stand] < worth("T4", "9")[hit] < 0
    assert worth("A7", "9")[stand] < min(0, worth("A7", "9")[hit])
    assert worth("A7", "T")[stand] < 0
    assert max(worth("T6", "T")[hit], worth("T6", "T")[stand]) < -0.5
    assert best_move(worth("QQ", "6")) is stand
    assert best_move(worth("99", "7")) is stand
    assert all(best_move(worth("A6", up)) is not stand for up in UPS[:-1])
    assert worth("T6", "T")[stand] < worth("T6", "T")[hit]
    if rules.double != "none":
        assert 0 < worth("65", "6")[hit] < worth("65", "6")[Move.DOUBLE]

    odds = {up: dealer_odds(rules, up) for up in UPS}
    busts = [odds[up]["bust"] for up in UPS]
    assert max(busts[5:]) < min(busts[:5]) <= max(busts) < 0.5
    for up, total in zip("789T", ("17", "18", "19", "20"), strict=True):
        assert max(odds[up], key=odds[up].get) == total
