from urllib.parse import urlencode

import pytest

from game.tools.trip_form import read_plan
from tests.guide.reading import number, read, rows, words

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("few_shoes")]

TRIP = {"bet": "15", "bankroll": "3000", "rounds": "400"}


def path(**changes):
    return f"/bankroll/?{urlencode(TRIP | changes)}"


@pytest.fixture
def reply(client):
    return lambda **changes: client.get(path(format="json", **changes)).json()


@pytest.mark.parametrize(
    ("typed", "amounts"),
    [
        ("$15, $15, $30", [15, 15, 30]),
        ("$15,$100,$1,000", [15, 100, 1000]),
        ("$15$25$1k", [15, 25, 1000]),
        ("£15 - £30 - £60", [15, 30, 60]),
        ("15 € 22,50 € 1 000 €", [15, 22.5, 1000]),
        ("0,0,$30, $60", [0, 0, 30, 60]),
        ("$15, 30, 60", [15, 30, 60]),
        ("15, 30, 60 dollars", [15, 30, 60]),
        ("US$15, US$30 and US$60", [15, 30, 60]),
    ],
)
def test_a_ramp_in_money_is_divided_by_the_bet(typed, amounts):
    assert [15 * step for step in read_plan(TRIP | {"ramp": typed}).ramp] == amounts


@pytest.mark.parametrize("typed", ["1u,2u,4u", "1:2:4", "1, 2 and 4", "1 2 then 4"])
def test_a_ramp_in_multiples_as_people_type_it(typed):
    assert read_plan(TRIP | {"ramp": typed}).ramp == (1, 2, 4)


@pytest.mark.parametrize(("hours", "rounds"), [("½", 35), ("2 hours and 30 minutes", 175)])
def test_part_of_an_hour(hours, rounds):
    assert read_plan({"bet": "10", "hours": hours}).rounds == rounds


@pytest.mark.parametrize("typed", [{"bankroll": "1,0000"}, {"dealt": "0.75%"}])
def test_a_slip_is_named(reply, typed):
    assert f"“{next(iter(typed.values()))}”" in reply(**typed)["error"]


@pytest.mark.long
@pytest.mark.parametrize(
    ("typed", "doubted"), [("15,30,60", True), ("12", True), ("1,2", False), ("0,2", False)]
)
def test_multiples_that_never_bet_the_bet_may_have_been_meant_otherwise(typed, doubted):
    assert ("If you meant" in words(read(path(ramp=typed)).select_one("#understood"))) == doubted


@pytest.mark.parametrize("field", ["ramp", "spread"])
@pytest.mark.parametrize(
    "typed", ["1-12", "1 to 12", "1–12 spread", "1:12", "1x-12x", "$15-$180", "15 - 180"]
)
def test_a_spread_as_people_type_it(field, typed):
    plan = read_plan(TRIP | {field: typed})
    assert (plan.spread, plan.ramp) == (12, ())


@pytest.mark.parametrize(
    "typed", ["75", "75 %", "4.5/6", "4,5 of 6 decks", "75% dealt", "75% pen", ".75", "0,75"]
)
def test_a_depth_as_people_type_it(typed):
    assert read_plan(TRIP | {"dealt": typed}).dealt == 75


@pytest.mark.parametrize(
    ("ramp", "play_from", "played"),
    [("1,2,4,8", "2", (0, 0, 4, 8)), ("1,2", "+3", (0, 0, 0, 2)), ("", "1", (0, 1))],
)
def test_choosing_to_sit_out_empties_the_counts_below(ramp, play_from, played):
    assert read_plan(TRIP | {"ramp": ramp, "play_from": play_from}).ramp == played


@pytest.mark.long
def test_a_spread_is_answered_as_its_best_ramp_is(reply):
    best = reply(spread="12")
    assert best == reply(ramp="1-12") == reply(ramp=",".join(map(str, best["ramp"])))
    assert best["score"] == pytest.approx(1e6 * (best["per_round"] / best["round_deviation"]) ** 2)
    assert best["score"] > reply(ramp="1,2,4,8,12")["score"] > 0
    page = read(path(spread="12"))
    assert "best ramp for a spread of 1 to 12, with 75%" in words(page.select_one("#understood"))
    assert [number(words(bet)) / 15 for bet in page.select(".ramp dd")] == best["ramp"]
    assert page.find("input", {"name": "ramp"})["value"] == "1-12"
    assert not page.find("input", {"name": "spread"})
    sitting_out = reply(spread="12", play_from="2")
    assert sitting_out["ramp"][:3] == [0, 0, 1]
    assert sitting_out["score"] > best["score"]


@pytest.mark.long
def test_the_depth_is_the_rules_own_unless_given_and_each_row_leads_to_its_figures(reply):
    assert reply(spread="8") == reply(spread="8", dealt="75")
    assert reply(dealt="80") == reply()
    table = read(path(spread="8", dealt="80")).select_one(".compared")
    assert [row[0] for row in rows(table)] == ["50%", "65%", "75%", "80%", "85%"]
    assert rows(read(table.a["href"]).select_one(".compared"))[0] == rows(table)[0]
    assert number(rows(table)[3][3]) == round(reply(spread="8", dealt="80")["score"], 1)


@pytest.mark.long
def test_the_bankrolls_for_life_hold_ruin_to_what_they_say(reply):
    needed = reply(ramp="0,1,2,4,8")["lifetime_needed"]
    for risk, bankroll in needed.items():
        ruin = reply(ramp="0,1,2,4,8", bankroll=bankroll)["lifetime_ruin"]
        assert 0.9 * float(risk) < ruin <= float(risk)
    shown = read(path(ramp="0,1,2,4,8")).select(".for-life b")
    assert [number(words(each)) for each in shown] == list(needed.values())


@pytest.mark.long
def test_a_spread_that_cannot_win_says_so(reply):
    lost = reply(spread="1")
    assert (lost["score"], set(lost["lifetime_needed"].values())) == (0, {None})
    page = read(path(spread="1"))
    assert "No ramp of whole bets from 1 to 1 wins" in words(page.select_one("#understood"))
    assert "No bankroll is enough" in words(page.select_one("#long-run"))
    assert not page.select(".for-life")


@pytest.mark.long
def test_a_short_trip_that_is_mostly_watched_mostly_ends_level():
    page = read(path(play_from="4", rounds="10"))
    said = words(page.select_one(".findings"))
    assert "With no ramp given, you bet flat" in said
    assert "ending exactly level is over 99%" in said
    assert page.select_one("details[open] [name=play_from] [selected]")["value"] == "4"


def test_a_beginner_sees_none_of_it():
    page = read("/bankroll/")
    folded = page.select_one("#trip-fields details:not([open])").extract()
    assert {each["name"] for each in folded.select("[name]")} == {"ramp", "play_from", "dealt"}
    shown = {each["name"] for each in page.select("#trip-fields [name]")}
    assert shown == {"bet", "bankroll", "hours", "players"}
    assert "ramp" not in words(page.main)
