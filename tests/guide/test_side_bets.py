import pytest

from game.engine.cards import name
from game.solver.side_bets import PERFECT_PAIRS, TWENTY_ONE_PLUS_THREE
from guide.trials import MOST_DEALS, trial
from tests.guide.reading import number, prose, read, rows, soup, words
from tests.support.visitor import HTMX, fields

pytestmark = pytest.mark.django_db

CHAPTER = "/guide/side-bets/"


@pytest.mark.parametrize(
    ("key", "main", "pairs"),
    [
        ("standard", "−0.33%", "−6.11%"),
        ("double-deck", "−0.38%", "−22.33%"),
        ("atlantic", "−0.43%", "−4.10%"),
    ],
)
def test_the_edges_are_for_the_readers_decks_beside_the_main_games(key, main, pairs):
    table = rows(read(f"{CHAPTER}?rules={key}").find(id="beside"))
    assert [row[:2] for row in table[:2]] == [["The main game", main], ["Perfect Pairs", pairs]]


@pytest.mark.parametrize("table", ["pairs-odds", "poker-odds"])
def test_the_odds_add_up(table):
    odds = read(CHAPTER).find(id=table)
    assert sum(number(row[2]) for row in rows(odds)) == pytest.approx(100, abs=0.03)
    together = number(words(odds.tfoot.td))
    assert sum(number(row[3]) for row in rows(odds)) == pytest.approx(together, abs=0.03)


def test_one_deck_deals_no_card_twice():
    page = read(f"{CHAPTER}?rules=home")
    assert rows(page.find(id="pairs-odds"))[0] == ["Perfect pair", "25 to 1", "Cannot be dealt"]
    assert "the main game gains 13.2 on average" in prose("side-bets", "rules=home")


def test_fewer_decks_are_worse_and_one_price_is_better_than_many():
    table = rows(read(f"{CHAPTER}?decks=3").find(id="by-decks"))
    edges = [[number(cell) for cell in row[1:]] for row in table]
    assert [row[0] for row in table] == list("123468")
    for column in zip(*edges, strict=True):
        assert list(column) == sorted(column, reverse=True)
    assert all(flat < ladder for _, ladder, flat in edges)


@pytest.mark.parametrize("headers", [None, HTMX], ids=["plain", "htmx"])
def test_a_trial_goes_on_from_where_it_was(client, headers):
    form = read(CHAPTER).find(id="trial")
    for step in (1, 10, 100):
        sent = fields(form) | {"deals": form.find(id=f"deal-{step}")["value"]}
        form = soup(client.get(CHAPTER, sent, headers=headers)).find(id="trial")
    expected = trial(6, 111, sent["seed"])
    assert sent["seed"]
    assert [number(row[2]) for row in rows(form.table)] == [each.net for each in expected.tallies]
    assert [card["aria-label"] for card in form.select(".card")] == [
        name(face.card) for face in expected.faces
    ]
    assert rows(form.table)[0][3] == "−67.8"


def test_a_trials_score_is_the_sum_of_the_deals_that_it_showed():
    deals = [[face.card for face in trial(2, count, "a1").faces] for count in range(1, 61)]
    nets = [10 * sum(map(bet.result, deals)) for bet in (PERFECT_PAIRS, TWENTY_ONE_PLUS_THREE)]
    assert [each.net for each in trial(2, 60, "a1").tallies] == nets != [-600, -600]


def test_a_trial_ends_at_its_limit():
    buttons = read(f"{CHAPTER}?deals={MOST_DEALS - 10}").select("#trial .choices button")
    assert [button.has_attr("disabled") for button in buttons] == [False, False, True]


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("deals=2001", "0 to 2,000"),
        ("deals=-1", "not “-1”"),
        ("deals=" + "9" * 5000, "0 to 2,000"),
        ("deals=1&seed=<b>", "hex digits"),
    ],
)
def test_a_mangled_trial_is_explained(query, cause):
    assert cause in words(read(f"{CHAPTER}?{query}", status=400).select_one(".notice.error"))
