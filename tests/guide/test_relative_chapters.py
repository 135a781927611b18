"""The chapters on Spanish 21 and Free Bet."""

from itertools import product
from random import Random
from statistics import fmean, stdev

import pytest

from game.advice.charts import UP_CARDS
from game.advice.solution_cache import solution_for
from game.engine.moves import Move
from game.engine.replay import stacked
from game.engine.round import Round
from game.engine.rules import CASINO_TABLES, RELATIVES, from_query
from game.solver import best_move, solve
from guide.examples import EXAMPLES
from guide.figures.by_habit import by_habit
from guide.figures.habits import Habits, habit_costs
from tests.guide.reading import number, prose, read, rows, words
from tests.support.visitor import fields

pytestmark = pytest.mark.django_db

SPANISH, FREE_BET = "/guide/spanish-21/", "/guide/free-bet/"
LINES = {
    "bonus": (SPANISH, "hit", "6-7-8 in spades", 30),
    "late-double": (SPANISH, "hit,double,stand", "You win 20", 20),
    "rescue": (SPANISH, "double,rescue", "You lose 10", -10),
    "free-double": (FREE_BET, "double", "You win 20", 20),
    "free-hand": (FREE_BET, "split,stand,hit,stand", "You win 20", 20),
    "dealer-22": (FREE_BET, "stand", "22", 0),
}
CORNERS = [f"decks={decks}&soft17={word}" for decks, word in product("48", ("stand", "hit"))]


@pytest.mark.long
@pytest.mark.parametrize("name", LINES)
def test_a_hand_meets_the_rule_that_it_is_there_for(name):
    path, moves, told, net = LINES[name]
    play = read(f"{path}?example={name}&moves={moves}").find(id=f"play-{name}")
    assert told in words(play.select_one(".message"))
    assert "Well played" in words(play.select_one(".summary.right"))
    assert EXAMPLES[name].play(from_query(""), tuple(map(Move, moves.split(","))))[-1].net == net


@pytest.mark.parametrize(("path", "edge"), [(SPANISH, "0.78%"), (FREE_BET, "1.01%")])
def test_a_blackjack_player_reads_of_the_usual_game_and_keeps_their_rules(path, edge):
    page = read(f"{path}?rules=tough")
    assert f"the house edge is {edge}" in words(page.article)
    assert "6 decks, a dealer who hits soft 17" in words(page.article)
    assert "trademark, and Upcard has no tie" in words(page.article)
    assert {fields(form)["rules"] for form in page.select("form.play")} == {"tough"}


@pytest.mark.long
def test_a_player_of_the_game_reads_of_their_own_table(visitor):
    visitor.open(SPANISH).press("#use-rules", decks="8", soft17="stand")
    for path in SPANISH, f"{SPANISH}?rules=home":
        page = visitor.open(path).page
        assert "8 decks, a dealer who stands on soft 17" in words(page.article)
        assert "the house edge is 0.38%" in words(page.article)
    onward = [link["href"] for link in page.select("article .actions a")]
    query = "rules=spanish&decks=8&soft17=stand"
    assert onward == [f"{path}?{query}" for path in ("/play/", "/strategy/", "/strategy/card/")]
    assert "6 decks, a dealer who hits" in words(visitor.open(FREE_BET).page.article)


@pytest.mark.long
def test_a_free_bet_that_favours_the_player_is_not_said_to_have_a_house_edge():
    text = prose("free-bet", "rules=free-bet&blackjack=2:1")
    assert "house edge" not in text
    assert "pays 2 to 1, so best play leaves you an edge of 1.25%" in text


def test_the_gifts_are_counted():
    assert rows(read(SPANISH).find(id="bonus-pays"))[0] == ["3 to 2", "Five-card 21; 6-7-8; 7-7-7"]
    # Unlike cards make hard 9 to 11 in 20 ways, and nine ranks pair.
    offers = (20 * 24 * 24 + 9 * 24 * 23) / (312 * 311)
    assert f"About {offers:.0%} of the hands" in prose("free-bet")


@pytest.mark.long
@pytest.mark.parametrize("table", CORNERS)
def test_spanish_21s_advice_holds_at_every_table(table):
    rules = from_query(f"rules=spanish&{table}")
    solution, habits = solution_for(rules), Habits(rules)
    assert_each_line_is_best(solution)
    assert solution.expectation < 0
    assert solution.chart.sections["hard"]["14"]["5"].move is Move.STAND
    rescues = solution.chart.sections["rescue"].values()
    assert {cells[up].move for cells in rescues for up in "23456"} == {Move.STAND}
    hits = sum(cost for (*_, move), cost in habit_costs(rules).items() if move == "hit")
    assert hits > habits.share / 2
    assert habits.costliest[0].name == "Standing too soon"


@pytest.mark.long
@pytest.mark.parametrize("table", CORNERS)
def test_free_bets_advice_holds_at_every_table(table):
    rules = from_query(f"rules=free-bet&{table}")
    solution, habits = solution_for(rules), Habits(rules)
    assert_each_line_is_best(solution)
    assert solution.expectation < 0
    for stake, up in product(("", "free-"), UP_CARDS):
        hard, pairs = (solution.chart.sections[stake + name] for name in ("hard", "pairs"))
        assert {hard[row][up].move for row in ("9", "10", "11")} == {Move.DOUBLE}
        assert {pairs[row][up].move for row in "A2346789"} == {Move.SPLIT}
        assert pairs["5"][up].move is Move.DOUBLE
    refusals = [habit.cost for habit in habits.costliest if habit.name.startswith("Refusing")]
    assert sum(refusals) > 0.9 * habits.cost

    page = read(f"{FREE_BET}?{rules.address}")
    own, free = ([number(each) for each in row[1:]] for row in rows(page.find(id="bolder")))
    assert own[0] > own[1]
    assert free[0] < free[1]
    pushes = [number(row[1]) for row in rows(page.find(id="pushes"))]
    assert min(pushes[:5]) > max(pushes[5:])


def assert_each_line_is_best(solution):
    for name, (_, moves, _, _) in LINES.items():
        if EXAMPLES[name].game == solution.rules.variant:
            line = tuple(map(Move, moves.split(",")))
            *asking, _ = EXAMPLES[name].play(solution.rules, line)
            assert tuple(best_move(solution.values(each.decision)) for each in asking) == line


@pytest.mark.long
@pytest.mark.parametrize("key", RELATIVES)
def test_the_cost_of_habit_is_what_the_engines_own_rounds_give_away(key):
    rules, learnt, random = RELATIVES[key], solve(CASINO_TABLES["vegas"]), Random(21)
    solution, shoe, given_away = solution_for(rules), rules.deck * rules.decks, []
    for _ in range(40_000):
        source = stacked(random.sample(shoe, 40))
        state, lost = Round.deal(rules, 10, 1000, source), 0
        while not state.finished:
            decision = state.decision
            move = Move.DECLINE if decision.is_insurance else by_habit(learnt, decision)
            values = solution.values(decision)
            lost += max(values.values()) - values[move]
            state = state.play(move, source)
        given_away.append(lost)
    error = stdev(given_away) / len(given_away) ** 0.5
    assert Habits(rules).share == pytest.approx(fmean(given_away), abs=3 * error)
    assert 3 * error < 0.07 * fmean(given_away)
