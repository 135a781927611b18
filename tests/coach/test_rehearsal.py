import json
from collections import Counter
from random import Random

import pytest

from game.advice.solution_cache import solution_for
from game.coach.course.rehearsal import dealing
from game.coach.course.rehearsal.customs import CUSTOMS
from game.coach.course.rehearsal.signs import cheapest, three_signs
from game.coach.course.rehearsal.visit import Visit
from game.coach.grading import grade
from game.coach.models import Rehearsal
from game.engine.amounts import written
from game.engine.cards import DECK
from game.engine.games import computers_played
from game.engine.moves import Move
from game.engine.replay import stacked
from game.engine.round import Round
from game.engine.rules import NAMED, from_query
from game.records import models
from tests.accounts.people import member, sign_in
from tests.coach.playing import best, worst
from tests.coach.visiting import next_press, rehearse, visit, walk_in, wrong
from tests.support.visitor import Visitor

ODD = ["decks=1&blackjack=6:5&double=10-11&hands=2&pairs=rank&peek=no", "double=none", "charlie=7"]


@pytest.fixture(autouse=True)
def seeded(request, monkeypatch):
    random = Random(request.node.nodeid)
    monkeypatch.setattr("game.coach.course.rehearsal.visit.SystemRandom", lambda: random)


def at(step):
    return lambda visit: visit.row.step == step


@pytest.mark.long
def test_a_whole_visit_has_no_totals_and_no_hints_and_stays_out_of_the_records(visitor):
    said = []

    def look():
        said.append(visitor.text(".remark"))
        if (state := visit().round) and not state.finished:
            assert not visitor.page.select(".total b, .in-full, .best, #show-hint, .why")
            faces = visitor.page.select(".dealer .card:not([aria-label='face-down card'])")
            assert len(faces) == 1

    rehearse(walk_in(visitor), look=look, htmx=True)
    played = [states[-1] for states in visit().played]
    assert len(played) == 10
    assert {Move.SPLIT, Move.DOUBLE, Move.DECLINE} <= {m for each in played for m in each.own_moves}
    assert any(each.as_dealt(dealing.OWN_BOX).total.soft for each in played)
    assert sum("leans over" in each for each in said) == 1
    assert sum("You were right to ignore Bit" in each for each in said) == 1
    assert len(visitor.page.select("#went-well li")) >= 10
    assert not visitor.page.select("#look-again, #errors")
    left = written(450 + sum(each.net for each in played))
    assert f"bought in for 450 and left with {left}," in visitor.text("#score")
    assert (models.Round.objects.count(), models.Record.objects.count()) == (0, 0)


@pytest.mark.long
def test_its_prices_and_what_to_bring_are_the_planners(visitor):
    walk_in(visitor, "?rules=vegas").press("#table-10")
    assert "blackjack pays less here" in visitor.text("#asked")
    for bet, rules in (10, "six-five"), (15, "vegas"), (50, "standard"):
        planner = Visitor().open(f"/bankroll/?rules={rules}&bet={bet}&hours=3")
        assert visitor.text(f"#table-{bet} strong").replace("Loses", "costs you") in planner.text(
            ".findings"
        )
    rehearse(visitor)
    planner = Visitor().open("/bankroll/?rules=six-five&bet=10&hours=3")
    assert f"Bring {visitor.text('#bring b')} to hold" in planner.text(".findings")
    assert visitor.text(".whose b") == "Six to five"
    assert "picked first costs 14 an hour" in visitor.text("#look-again")


@pytest.mark.long
def test_the_dealer_insists_on_each_custom_and_the_ending_lists_every_slip(visitor):
    slips = {key: wrong(key) for key in CUSTOMS}
    rehearse(walk_in(visitor), at("cash"), answers=slips).press(next_press(answers=slips))
    assert "Choose again" in visitor.text("#asked")
    assert not visitor.page.select("#next, #balance")
    rehearse(visitor, answers=slips, choose=worst)
    assert [states[0].boxes[dealing.OWN_BOX].pairs for states in visit().played[:4]] == [0, 0, 5, 0]
    again = visitor.text("#look-again")
    assert all(word in again for word in ("between rounds", "dealer’s hand", "touch", "colour up"))
    assert "Perfect Pairs loses 6.11%" in again
    assert "You said no" not in visitor.text("#went-well")
    assert visitor.text("#score").startswith(f"0 of {len(visitor.page.select('#errors li'))} moves")
    assert visitor.open(visitor.page.select_one("#next")["href"]).text(".flag") == "Missed before"


@pytest.mark.parametrize("query", [*(f"rules={key}" for key in NAMED), *ODD])
@pytest.mark.long
def test_at_every_table_each_arranged_round_is_what_it_is_meant_to_be(query):
    random, own = Random(query), solution_for(from_query(query))
    signs = three_signs(own, random)
    assert len({sign.rules for sign in signs}) == 3
    solutions = [solution_for(sign.rules) for sign in signs]
    assert signs[cheapest(signs, solutions)].minimum == 15
    for solution, kind in ((each, kind) for each in solutions for kind in dealing.kinds(1)):
        shoe, advice = dealing.shuffled_for(solution, kind, random)
        assert Counter(shoe) == Counter(DECK * solution.rules.decks)
        dealt = Round.deal(solution.rules, dealing.boxes(10), 300, stacked(shoe))
        state = computers_played(dealt, stacked(shoe), solution.chart_move)
        if kind in ("hit", "stand", "double", "split"):
            assert dealt.box.name == dealing.FIRST
            assert solution.chart_move(state.decision) == kind
        assert kind != "soft" or state.hand.total.soft
        assert kind != "insurance" or Move.INSURE in state.legal
        assert kind != "advice" or not grade(solution, state.decision, advice).right


def test_the_players_own_casino_is_among_the_three():
    for key in "european", "tough":
        assert NAMED[key] in {
            each.rules for each in three_signs(solution_for(NAMED[key]), Random())
        }


def test_nobody_moves_before_their_turn_or_past_a_question(visitor):
    rehearse(walk_in(visitor), at("turn"))
    action, form = visitor.form("[name=answer]")
    del form["answer"]
    for sent, cause in ({"move": "hit"}, "not your turn"), ({}, "choice first"):
        assert cause in visitor.send(action, form | sent).text(".notice")
    assert (visit().row.step, visit().round.moves) == ("turn", ())


def test_each_press_counts_once_and_another_device_carries_on(db):
    laptop = member()
    phone = rehearse(walk_in(Visitor()), at("round-1"))
    hit = phone.form("#move-hit")
    phone.send(*hit).send(*hit)
    assert visit().round.own_moves == (Move.HIT,)
    felt = phone.text(".felt")
    sign_in(phone)
    assert laptop.open("/course/rehearsal/").text(".felt") == felt
    assert laptop.open("/").text("h1") == "Welcome back"


def test_an_old_door_loses_no_visit_and_beginning_again_deals_other_cards(visitor):
    door = visitor.open("/course/rehearsal/").form("#begin")
    rehearse(visitor.send(*door), at("round-2")).send(*door)
    first = visit().played[0][0].cards
    assert "Round 2 of 10" in visitor.text(".drills")
    rehearse(visitor.press("#begin"), at("turn"))
    assert Rehearsal.objects.count() == 1
    assert visit().round.cards != first


def test_the_export_has_no_card_that_is_still_hidden(visitor):
    rehearse(walk_in(visitor), at("round-2"))
    download = json.loads(visitor.fetch("/records/export.json").getvalue())
    (exported,) = download["practice"]["rehearsals"]
    assert [each["cards"] for each in exported["rounds"]] == [list(visit().played[0][-1].cards)]
    assert exported["answers"]["cash"] == ["felt"]


def test_someone_who_runs_out_of_chips_leaves_early(visitor, monkeypatch):
    monkeypatch.setattr("game.coach.course.rehearsal.signs.BETS_BROUGHT", 2)
    rehearse(
        walk_in(visitor), choose=lambda state: Move.HIT if Move.HIT in state.legal else best(state)
    )
    assert len(visit().played) < 10
    assert visitor.text("h1") == "The rehearsal is done"


@pytest.mark.parametrize("slip", [None, "split"])
def test_testing_out_takes_every_answer(visitor, slip):
    visitor.open("/course/").press("#here").open("/course/rehearsal/test/").press("#begin")
    rehearse(visitor, answers={slip: "top"})
    assert visitor.text("h1") == ("Not yet" if slip else "The rehearsal is done")
    assert ("two fingers" in visitor.text("#look-again")) == bool(slip)
    assert ("Done" in visitor.open("/course/").text("#rehearsal")) == (not slip)


@pytest.mark.long
def test_the_chips_that_are_coloured_up_come_to_what_is_held(visitor, monkeypatch):
    rehearse(walk_in(visitor), at("colour-up"))
    monkeypatch.setattr(Visit, "chips", 1995)
    drawn = visitor.press(next_press()).page.select(".coloured-up use")
    assert sum(int(each["href"].rpartition("-")[2]) for each in drawn) == 1995
