from fractions import Fraction

import pytest

from game.coach.counting.chip_ramp import USUAL, asked_bets, in_chips
from game.coach.models import CountRun
from game.engine.game_types import GameType
from game.engine.rules import NAMED
from game.saves import play
from tests.support.stacking import saves_of

TEST = "/practice/count/shoe/"
# Six small cards, a win, and nothing to decide that an index bears on.
SMALL = ("5 6 6 6 5 6", "double")


def leave_the_shoe(visitor):
    with saves_of(visitor.session_key) as saves:
        saved = saves.game(GameType.CHIPS)
        play.advance(saves, saved, saved.game.retire_shoe())
    return visitor.open(TEST)


def bet_faults(visitor):
    return [each.text for each in visitor.page.select(".wrong li") if "ramp" in each.text]


@pytest.mark.parametrize(
    ("params", "hands", "steps"),
    [
        ({"bet": "15", "ramp": "$15, $25, $100, $100"}, 1, (15, 25, 100)),
        ({"ramp": "1,2,4"}, 1, (5, 10, 20)),
        ({"bet": "2", "ramp": "1,1.5,2.5"}, 1, (10, 15, 25)),
        ({"bet": "100", "ramp": "1,4,12"}, 1, (5, 20, 60)),
        ({"bet": "50", "ramp": "1,4,12"}, 2, (5, 20, 60)),
        ({"bet": "25", "ramp": "1,2,4", "play_from": "2"}, 1, (0, 0, 100)),
        ({"bet": "5", "ramp": "0,1,4"}, 1, (0, 10, 40)),
    ],
)
def test_a_ramp_keeps_its_amounts_or_else_its_proportions(params, hands, steps):
    assert in_chips(asked_bets(params), 1000, hands).steps == steps


def test_the_usual_ramp_is_open_to_a_player_with_few_chips():
    assert in_chips(USUAL.steps, Fraction(15, 2), 1) == USUAL


@pytest.mark.long
def test_the_ramp_that_was_priced_is_shown_graded_and_kept(visitor):
    visitor.open("/bankroll/?rules=double-deck&bet=15&hours=1&ramp=$15,$25,$40,$100&play_from=1")
    visitor.open(visitor.page.select_one("#shoe-test")["href"])
    assert visitor.text(".ramp dd") == "5 25 40 100"
    assert "Double deck" in visitor.text("#new-rules")
    assert visitor.page.select("#sits-out")
    assert not visitor.page.select("#scaled")
    visitor.press("#begin")
    assert visitor.saved.game.rules == NAMED["double-deck"]
    assert "bet 5, 25, 40, 100. The smallest bet stands for sitting out." in visitor.text("#ramp")
    for bet in 5, 100, 40:
        visitor.play(*SMALL, bet=bet)
    assert bet_faults(leave_the_shoe(visitor)) == ["Round 3: at +6 the ramp says 100, not 40."]
    assert "bet 5, 25, 40, 100." in visitor.press("#begin").text("#ramp")
    visitor.open(visitor.open(TEST).page.select_one("#usual")["href"])
    assert "gives it up" in visitor.text(".ending")
    assert "bet 5, 10, 20, 30, 40. Take" in visitor.press("#begin").text("#ramp")


@pytest.mark.long
def test_the_best_ramp_of_a_spread_is_the_one_that_is_tested(visitor):
    priced = visitor.open("/bankroll/?bet=10&hours=1&spread=8").text(".ramp")
    assert visitor.open(visitor.page.select_one("#shoe-test")["href"]).text(".ramp") == priced


@pytest.mark.long
def test_a_player_who_is_short_of_chips_bets_all_that_they_can(visitor):
    visitor.open(f"{TEST}?bet=500&ramp=1").press("#begin")
    for bet in 95, 90:
        visitor.stack(balance=Fraction(195, 2)).play("T 7 T T", "stand", bet=bet)
    assert bet_faults(leave_the_shoe(visitor)) == [
        "Round 2: at −1 the ramp says 500, and the nearest that your chips allowed was 95, not 90."
    ]
    assert (visitor.text(".ramp dd"), bool(visitor.page.select("#scaled"))) == ("5", True)


@pytest.mark.long
def test_a_run_with_no_ramp_stored_has_the_usual_one(visitor):
    visitor.open(TEST).press("#begin")
    CountRun.objects.update(setting={"counting": "off", "hints": False})
    assert "bet 5, 10, 20, 30, 40." in visitor.open().text("#ramp")
    visitor.play("T 7 T T", "stand", bet=10)
    assert bet_faults(leave_the_shoe(visitor)) == ["Round 1: at 0 the ramp says 5, not 10."]


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("ramp=1,1.33,2.67", "stakes up to 1,335 chips on a round, and you have 1,000"),
        ("ramp=1-12", "takes a ramp"),
        ("ramp=0,0", "sits out every round"),
        ("ramp=1,2&bet=0", "above 0"),
        ("ramp=1,2&shuffle=round", "nothing to count"),
    ],
)
def test_a_ramp_that_cannot_be_tested_is_refused_with_its_cause(visitor, query, cause):
    _, fields = visitor.open(TEST).form("#begin")
    for sent in None, fields:
        visitor.send(f"{TEST}?{query}", sent)
        assert (visitor.response.status_code, cause in visitor.text("[role=alert]")) == (400, True)
    assert not CountRun.objects.exists()


@pytest.mark.parametrize(
    ("rules", "reason"), [("home", "shuffles every round"), ("spanish", "for blackjack alone")]
)
def test_a_chips_game_with_no_count_moves_only_once_the_page_has_said_so(visitor, rules, reason):
    drawn_before = visitor.open(TEST).form("#begin")
    visitor.open(f"/play/?game=chips&rules={rules}")
    assert reason in visitor.send(*drawn_before).text(".error")
    assert visitor.saved.game.rules == NAMED[rules]
    told = visitor.open(f"{TEST}?bet=10&ramp=1,3").text("#new-rules")
    assert reason in told
    assert "to Standard rules" in told
    assert "bet 10, 30." in visitor.press("#begin").text("#ramp")
    assert visitor.saved.game.rules == NAMED["standard"]
