import re
from dataclasses import replace
from itertools import combinations_with_replacement, product

import pytest
from hypothesis import given, settings

from game.advice.charts import UP_CARDS
from game.advice.relative_summary import exceptions, free_summary
from game.advice.summary import summary
from game.engine.hand import Hand, total
from game.engine.moves import Move, decision_for, ends_by_itself
from game.engine.rules import NAMED, RELATIVES, from_query
from game.solver import solve
from tests.advice.decisions import drawn, solved
from tests.support.strategies import any_rules

MOVE = "rescue|surrender|split|double|stand|hit"
ROWS = {
    "pairs": list(UP_CARDS),
    "hard": [*map(str, range(4, 21))],
    "soft": [*map(str, range(12, 21))],
}
ODD = ["peek=no&soft17=hit", "decks=1", "decks=1&soft17=hit&hands=1", "decks=1&peek=no&pairs=rank"]


def listed(words, order):
    """The cards or totals of “2 to 6, 9 or ace”."""
    if not words:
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


def advised(advice):
    """Against each card, the moves in the order to try them."""
    moves, settled = {}, set()
    for clause in re.split(rf", (?:and otherwise )?(?={MOVE})", advice):
        pattern = rf"({MOVE})(?: against (.+?))?( if you can)?(?: \(({MOVE}) if you cannot\))?"
        move, ups, maybe, second = re.fullmatch(pattern, clause).groups()
        for up in set(listed(ups, list(UP_CARDS))) - settled:
            moves.setdefault(up, []).extend(filter(None, (move, second)))
            settled |= set() if maybe else {up}
    return moves


def understood(text):
    """What a reader takes from a sentence, knowing nothing of how it was made."""
    hands = r"(hard|soft|a pair of) (.+?)"
    if said := re.fullmatch(rf"({MOVE})(?: on)? {hands}( against .+)?\.", text.lower()):
        move, tab, rows, against = said.groups(default="")
        advice = move + against
    else:
        pattern = rf"With {hands}(?: that you cannot split)?, ((?:{MOVE}).*)\."
        tab, rows, advice = re.fullmatch(pattern, text).groups()
    tab = tab.replace("a pair of", "pairs")
    return tab, listed(rows, ROWS[tab]), advised(advice)


def reader(solution, sentences=None):
    """A player who has the sentences under their headings, and nothing else."""
    shown = drawn("summary", sentences=sentences or summary(solution)).select("dd")
    said = [
        (each.find_previous("dt").text + each.text, *understood(each.text.strip()))
        for each in shown
    ]

    def play(decision):
        (points, soft), splits = total(decision.cards), Move.SPLIT in decision.moves
        held = {"soft" if soft else "hard": str(points)}
        if len(decision.cards) == 2 and solution.rules.is_pair(*decision.cards):
            held["pairs"] = decision.cards[0][0]
        for words, tab, rows, moves in said:
            barred = ("cannot split" if splits else "may split") in words
            if held.get(tab) in rows and not barred:
                for move in moves.get(decision.up, ()):
                    if move in decision.moves:
                        return move
        return None

    return play


SUITS = {
    "of two suits": {"SH"},
    "of one suit, but not spades": {"HH"},
    "in spades": {"SS"},
    "that are not both spades": {"SH", "HH"},
    "of one suit": {"HH", "SS"},
    "in any suits": {"SH", "HH", "SS"},
}


def excepted(heading, text, decision):
    """The moves that one of Spanish 21's exceptions gives this hand, going by its words."""
    (points, soft), cards = total(decision.cards), decision.cards
    if heading == "After a double":
        held, advice = re.fullmatch(r"With (.+?), (.+)\.", text).groups()
        fits = decision.doubled and str(points) in listed(held, [*map(str, range(4, 21))])
        return advised(advice).get(decision.up, []) if fits else []
    if heading == "A bonus in reach":
        first, second, suits, advice = re.fullmatch(
            rf"With (\d),(\d) (.+), ((?:{MOVE}).+)\.", text
        ).groups()
        fits = sorted(card[0] for card in cards) == [first, second]
        fits = fits and ("".join(card[1:] for card in cards) or "SH") in SUITS[suits]
        return advised(advice).get(decision.up, []) if fits else []
    tab, rows, moves = understood(text)
    counts = [*map(int, re.findall(r"\d", heading))]
    enough = counts[0] <= len(cards) <= (21 if heading.endswith("or more") else counts[-1])
    fits = enough and (tab == "soft") == soft and str(points) in rows
    return moves.get(decision.up, []) if fits else []


def with_exceptions(solution):
    """The same reader, who has been told that a relative's exceptions come first."""
    usual, shown = reader(solution), drawn("summary", sentences=exceptions(solution)).select("dd")
    said = [(each.find_previous("dt").text, each.text.strip()) for each in shown]

    def play(decision):
        moves = (move for heading, text in said for move in excepted(heading, text, decision))
        return next((move for move in moves if move in decision.moves), None) or usual(decision)

    return play


def decisions(rules):
    """Each hand as dealt, short of chips, and after a split. A Charlie has charts of its own."""
    hands = [*combinations_with_replacement(UP_CARDS, 2), ("T", "K")]
    hands += [] if rules.charlie else combinations_with_replacement(UP_CARDS, 3)
    gone = ("", "double split", "surrender", "surrender double", "surrender split")
    for cards, up in product(hands, UP_CARDS):
        if not ends_by_itself(rules, Hand(cards)):
            whole = decision_for(rules, cards, up)
            for moves in {tuple(move for move in whole.moves if move not in each) for each in gone}:
                yield replace(whole, moves=moves)


def check(solution):
    play, chart, sentences = (
        with_exceptions(solution),
        solution.chart.first_choices(),
        summary(solution),
    )
    for decision in decisions(solution.rules):
        assert play(decision) == solution.chart_move(decision), decision
    for each in sentences:
        tab, rows, moves = understood(each.text)
        assert (tab, set(rows) & set(chart[tab])) == (each.tab, set(each.rows))
        assert {up: first for up, (first, *_) in moves.items()} == each.moves
        assert {up: rest[0] for up, (_, *rest) in moves.items() if rest} == each.instead
    for tab, rows in chart.items():
        for row, cells in rows.items():
            for up, move in cells.items():
                assert next(s for s in sentences if s.names(tab, row, up)).moves[up] == move


@pytest.mark.long
@pytest.mark.parametrize("decks", [4, 6, 8])
@pytest.mark.parametrize("soft17", ["hit", "stand"])
def test_the_words_give_spanish_21s_move_for_suits_long_hands_and_doubles(decks, soft17):
    solution = solved(from_query(f"rules=spanish&decks={decks}&soft17={soft17}"))
    rules, play = solution.rules, with_exceptions(solution)
    suited = [
        (first + one, second + other)
        for first, second in ("67", "68", "78", "77")
        for one, other in ("SH", "HH", "SS")
    ]
    longer = [
        cards for size in (3, 4, 5, 7) for cards in combinations_with_replacement(UP_CARDS, size)
    ]
    by_total = {(len(cards), total(cards)): cards for cards in longer if total(cards).points < 21}
    for cards, up in product([*suited, *by_total.values()], UP_CARDS):
        for doubled in {False, len(cards) > 2}:
            decision = decision_for(rules, cards, up, doubled=doubled)
            assert play(decision) == solution.chart_move(decision), decision


@pytest.mark.long
def test_a_free_hand_has_words_of_its_own():
    solution = solved(NAMED["free-bet"])
    play = reader(solution, free_summary(solution))
    for own in decisions(solution.rules):
        split_ace_or_ten = own.cards[:2] in (("A", "A"), ("T", "T"), ("T", "K"))
        if not split_ace_or_ten:
            assert play(free := replace(own, free=True)) == solution.chart_move(free), free
    assert play(replace(decision_for(solution.rules, ("9", "8"), "7"), free=True)) == "hit"


@pytest.mark.parametrize(
    "query",
    [
        *(f"rules={name}" for name in NAMED if name not in RELATIVES),
        *(pytest.param(f"rules={name}", marks=pytest.mark.long) for name in RELATIVES),
        *ODD,
    ],
)
def test_the_words_alone_give_the_charts_move_whatever_is_on_offer(query):
    check(solved(from_query(query)))


@pytest.mark.long
@settings(max_examples=12)
@given(any_rules)
def test_they_do_under_any_rules(rules):
    check(solve(rules))


@pytest.mark.parametrize("name", ["standard", "vegas"])
def test_a_few_sentences_are_enough(name):
    texts = [each.text for each in summary(solved(NAMED[name]))]
    assert len(texts) <= 25
    assert "With hard 13 to 16, stand against 2 to 6, and otherwise hit." in texts


def test_they_are_on_the_page_the_card_and_in_json(visitor):
    entries = visitor.client.get("/strategy/?format=json").json()["summary"]
    assert entries[8] == {
        "text": "Surrender hard 16 against 9, 10 or ace.",
        "tab": "hard",
        "rows": ["16"],
        "moves": dict.fromkeys("9TA", "surrender"),
    }
    assert (entries[-2]["rows"], entries[-2]["instead"]) == (["18"], dict.fromkeys("3456", "stand"))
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


@pytest.mark.parametrize(
    ("query", "house"),
    [
        ("rules=standard", ""),
        ("rules=european", " No peek."),
        ("peek=no", " No peek. Early surrender."),
    ],
)
def test_the_pocket_card_says_when_there_is_no_peek(visitor, query, house):
    assert visitor.open(f"/strategy/card/?{query}").text(".whose").endswith(f"soft 17.{house}")
    assert ("early surrender" in visitor.text(".in-words")) is ("Early" in house)


def test_an_exception_that_one_more_card_undoes_says_so():
    said = [each.in_full for each in exceptions(solve(RELATIVES["spanish"]))]
    assert "With exactly 3 cards: stand on hard 13 against a 6." in said
