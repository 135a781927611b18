from datetime import timedelta
from decimal import Decimal

import pytest
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext

from game.advice.solution_cache import solution_for
from game.coach.review import views
from game.engine.game_types import GameType
from game.engine.rules import CLASSIC, HOME, READY_MADE, STANDARD, TOUGH
from game.records.models import Reload, Round
from game.saves import play
from game.saves.preferences import Counting
from game.solver import move_values
from tests.coach.playing import best, by_the_chart, careless, play_game, prefer, sit_at, worst
from tests.support.stacking import saves_of
from tests.support.visitor import Visitor

STAND_ON_11_AND_WIN = "6 6 5 T T", "stand"
STAND_ON_20_AND_LOSE = "K 9 Q 2 T", "stand"


def number(text):
    return Decimal(text.replace("−", "-").replace(",", ""))


def parts(visitor):
    """The rules, the mistakes, the luck and the result, as the page shows them."""
    return [number(figure.text) for figure in visitor.page.select(".parts .figure")]


def played(visitor, choose, **options):
    saved, decisions = play_game(visitor.open().session_key, choose, **options)
    visitor.open("/review/")
    return saved, decisions


@pytest.mark.parametrize("rules", READY_MADE.values(), ids=READY_MADE)
@pytest.mark.parametrize("choose", [best, by_the_chart])
def test_good_play_is_wholly_accurate_and_costs_nothing(visitor, rules, choose):
    saved, _ = played(visitor, choose, rounds=80, game_type=GameType.CHIPS, rules=rules)
    expected, mistakes, luck, result = parts(visitor)
    assert (visitor.text("#accuracy"), visitor.text("#mistake-count")) == ("100%", "0")
    assert mistakes == 0
    assert float(expected) == pytest.approx(solution_for(rules).expectation * 5 * 80, abs=0.005)
    assert expected + luck == result == saved.game.balance - 1000


@pytest.mark.parametrize("rules", [STANDARD, HOME], ids=["standard", "home"])
def test_bad_play_is_charged_what_the_solver_says(visitor, rules):
    saved, decisions = played(
        visitor, worst, rounds=30, game_type=GameType.CHIPS, rules=rules, bet=10
    )
    costs = []
    for state, move in decisions:
        values = move_values(rules, state.decision)
        costs.append(Decimal(f"{10 * (max(values.values()) - values[move]):.2f}"))
    expected, mistakes, luck, result = parts(visitor)
    assert mistakes == -sum(costs) < -100
    assert expected + mistakes + luck == result == saved.game.balance - 1000
    assert visitor.text("#accuracy") == "0%"
    listed = [number(cost.text) for cost in visitor.page.select(".price b")]
    assert listed == sorted(costs, reverse=True)[:6]
    visitor.open("/review/?mistakes=2")
    listed = [number(cost.text) for cost in visitor.page.select(".price b")]
    assert listed == sorted(costs, reverse=True)[6:12]


def test_results_do_not_make_a_move_good_or_bad(visitor):
    visitor.open().play(*STAND_ON_11_AND_WIN).play(*STAND_ON_20_AND_LOSE).open("/review/")
    assert visitor.text("#round-1 .twist") == "Bad move that won"
    assert visitor.text("#round-2 .twist") == "Good move that lost"
    assert "1 good move that lost, and 1 bad move that won" in visitor.text("#twists")


@pytest.mark.parametrize(
    ("hand", "sentence"),
    [
        (STAND_ON_11_AND_WIN, "You made 2 bad moves that won."),
        (STAND_ON_20_AND_LOSE, "You made 2 good moves that lost."),
    ],
)
def test_twists_of_one_kind_are_told_alone(visitor, hand, sentence):
    assert (
        visitor.open().play(*hand).play(*hand).open("/review/").text("#twists").endswith(sentence)
    )


def test_each_split_hand_has_its_own_fate(visitor):
    visitor.open().play("8 T 8 9 T 4", "split", "stand", "stand").open("/review/")
    assert visitor.text("#round-1 .twist") == "Good move that lost Good move that lost"
    visitor.open().play("8 9 8 8 T 4", "split", "stand", "stand").open("/review/")
    assert visitor.text("#round-2 .twist") == ""


def test_a_double_that_could_not_be_afforded_is_no_mistake(visitor):
    visitor.open().play("6 6 5 T T T", "hit", bet=100).open("/review/")
    assert visitor.text("#accuracy") == "100%"


def test_hinted_moves_are_marked_and_charged_but_left_out_of_accuracy(visitor):
    prefer(visitor.open(), hints=True).play(*STAND_ON_11_AND_WIN).open("/review/")
    assert visitor.text("#accuracy") == ""
    prefer(visitor, hints=False).open().play(*STAND_ON_20_AND_LOSE).open("/review/")
    assert visitor.text("#accuracy") == "100%"
    assert "Hint showing" in visitor.text("#round-1")
    assert "Hint showing" not in visitor.text("#round-2")
    assert parts(visitor)[1] < 0


@pytest.mark.parametrize(
    ("counting", "grade"), [(Counting.SHOW, "Well counted"), (Counting.OFF, "A small mistake")]
)
def test_the_cards_of_earlier_rounds_count_with_counting_on(visitor, counting, grade):
    prefer(sit_at(visitor, rules=CLASSIC), counting=counting).open()
    visitor.play("2 2 3 3 4 4 5 2 3 4 5", "hit", "hit", "hit", "stand")
    visitor.play("T T 6 9", "stand").open("/review/")
    assert visitor.text("#round-2 .grade").startswith(grade)


def test_the_hole_card_is_not_counted_before_it_is_shown(visitor):
    prefer(sit_at(visitor, rules=CLASSIC), counting=Counting.SHOW).open()
    saved = visitor.play("T T 6 5 5", "stand").saved
    assert visitor.open("/review/").text("#round-1 .grade").startswith("A small mistake")
    assert "fresh shoe" in visitor.open(f"/review/{saved.id.hex}/1/1/why/").text(".basis")


def test_the_round_in_play_is_never_shown(visitor):
    visitor.open().play("KS 9S QS 8S", "stand").play("2H 7H 3H JH 4H", "hit")
    address = f"/review/{visitor.saved.id.hex}/"
    assert "hearts" not in str(visitor.open(address).page.main)
    assert visitor.open(f"{address}2/1/").response.status_code == 404


def test_a_round_given_up_is_not_blamed_on_the_cards(visitor):
    saved = visitor.open().play("2 7 3 J 4", "hit", bet=50).saved
    with saves_of(visitor.session_key) as saves:
        play.restart(saves, saved)
    visitor.open(f"/review/{saved.id.hex}/")
    assert visitor.text("h1") == "It was mostly the round you gave up"
    assert (sum(parts(visitor)[:3]), parts(visitor)[3:]) == (0, [-50, -50])
    assert visitor.text("#round-1 .grade") == "Best move. Hitting was right."


def test_a_chips_game_is_reviewed_a_sitting_at_a_time(visitor):
    sit_at(visitor).play(*STAND_ON_11_AND_WIN).play(*STAND_ON_11_AND_WIN)
    Round.objects.filter(number=1).update(played_at=F("played_at") - timedelta(minutes=29))
    Round.objects.update(played_at=F("played_at") - timedelta(minutes=31))
    assert visitor.open("/review/").text(".scope b") == "Your last sitting"
    visitor.open().play(*STAND_ON_20_AND_LOSE).open("/review/")
    assert visitor.text(".scope b, #net, #accuracy") == "−10 100% This sitting"
    assert not visitor.page.select(".blunder")
    visitor.open(visitor.page.select_one("[rel=prev]")["href"])
    assert visitor.text(".scope b, #net, #accuracy") == "+20 0% An earlier sitting"
    assert len(visitor.page.select(".blunder")) == 2
    assert visitor.open(visitor.page.select_one("[rel=next]")["href"]).text("#net") == "−10"
    assert visitor.open("/review/?all=1").text("#net, #accuracy") == "+10 33%"


def test_each_round_of_a_chips_game_is_graded_by_its_own_rules(visitor):
    sit_at(visitor).play("A A K 9", "even_money")
    with saves_of(visitor.session_key) as saves:
        saved = saves.game(GameType.CHIPS)
        play.advance(saves, saved, saved.game.change_rules(TOUGH))
    visitor.open().play("A A K 9", "even_money").open("/review/")
    assert [grade.text[:4] for grade in visitor.page.select(".grade")] == ["A mi", "Best"]
    expected = 10 * (solution_for(CLASSIC).expectation + solution_for(TOUGH).expectation)
    assert float(parts(visitor)[0]) == pytest.approx(expected, abs=0.005)


def test_a_reload_lifts_the_lines_and_is_no_part_of_the_result(visitor):
    saved, _ = played(visitor, worst, rounds=12, game_type=GameType.CHIPS, bet=500)
    expected, mistakes, _, result = parts(visitor)
    reloaded = 1000 * Reload.objects.count()
    assert reloaded > 0
    assert result == saved.game.balance - 1000 - reloaded
    ends = [number(end.text) for end in visitor.page.select(".graph-legend b")]
    start = 1000 + reloaded
    wanted = [start + result, start + expected, start + expected + mistakes]
    assert ends == pytest.approx(wanted, abs=Decimal("0.06"))
    assert "A reload lifts" in visitor.text()


@pytest.mark.long
def test_a_long_game_takes_no_more_queries_than_a_short_one(visitor):
    def queries(rounds):
        played(
            visitor, careless(1, errors=0.5), rounds=rounds, game_type=GameType.CHIPS, seed=rounds
        )
        with CaptureQueriesContext(connection) as asked:
            visitor.open("/review/")
        return len(asked)

    assert queries(600) == queries(20)
    assert len(visitor.page.select(".annals > li")) == 20


def test_grading_that_runs_out_of_time_goes_on_where_it_stopped(visitor, monkeypatch):
    monkeypatch.setattr(views, "GRADING_SECONDS", 0)
    played(visitor, worst, rounds=3)
    assert "graded 1 of its 3 rounds" in visitor.text()
    assert "graded 2 of its 3 rounds" in visitor.open("/review/").text()
    assert len(visitor.open("/review/").page.select(".annals > li")) == 3


def test_a_mistake_can_be_tried_again_and_explained(visitor):
    before = visitor.open().play(*STAND_ON_11_AND_WIN).saved
    again, why = (link["href"] for link in visitor.open("/review/").page.select(".blunder a"))
    assert visitor.open(why).text(".why .move") == "Double"
    assert visitor.open(again).moves == ["double", "hit", "stand", "surrender"]
    assert visitor.page.select("[aria-label='face-down card']")
    assert visitor.open(f"{again}&move=hit").text(".answer b") == "A mistake."
    assert visitor.open(f"{again}&move=double").text(".answer b") == "Best move."
    assert visitor.open(f"{again}&move=split").response.status_code == 400
    assert visitor.saved == before


def test_with_no_finished_round_there_is_nothing_to_review(visitor):
    assert visitor.open("/review/").text("h1") == "Nothing to review yet"
    assert "sessionid" not in visitor.client.cookies
    address = f"/review/{visitor.open().saved.id.hex}/"
    assert visitor.open(address).text("h1") == "Nothing to review yet"
    assert visitor.open().play("2 7 3 J").open(address).text("h1") == "Nothing to review yet"


def test_a_review_is_its_owners_alone(visitor):
    address = f"/review/{visitor.open().play(*STAND_ON_11_AND_WIN).saved.id.hex}/"
    strangers = Visitor(), Visitor().open().play(*STAND_ON_11_AND_WIN)
    for path in (address, f"{address}1/1/", f"{address}1/1/why/"):
        assert "no-store" in visitor.open(path).response["Cache-Control"]
        assert visitor.page.select("meta[name=robots][content=noindex]")
        assert [each.open(path).response.status_code for each in strangers] == [404, 404]


@pytest.mark.parametrize(
    ("rest", "status"),
    [
        ("?page=0&mistakes=999999999&sitting=-4", 200),
        ("?page=%20２%20&all=%00", 200),
        ("?sitting=999999999", 200),
        ("?page=two", 400),
        ("?sitting=" + "9" * 10_000, 400),
        ("?mistakes=%00", 400),
        ("1/0/", 404),
        ("1/2/why/", 404),
        ("999999999/1/", 404),
        ("1/1/?move=%00", 400),
    ],
    ids=lambda value: str(value)[:30],
)
def test_odd_addresses(visitor, rest, status):
    saved = sit_at(visitor).play(*STAND_ON_11_AND_WIN).saved
    assert visitor.open(f"/review/{saved.id.hex}/{rest}").response.status_code == status


def test_the_points_game_has_no_betting_talk(visitor):
    visitor.open().play("A A K 9", "even_money").play("T A 9 9", "insure", "stand")
    words = visitor.open("/review/").text("main").lower().replace(".", " ").split()
    assert not {"bet", "bets", "chips", "money", "pays"} & set(words)
