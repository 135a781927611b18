from urllib.parse import urlencode

import pytest

from game.advice.solution_cache import solution_for
from game.coach.models import Skill
from game.coach.syllabus import cell_name, syllabus
from game.engine.rules import STANDARD
from game.records.models import Player
from game.tools.trip_form import read_plan
from tests.guide.reading import number, read, rows, soup, words

pytestmark = pytest.mark.django_db

TRIP = {"rules": "vegas", "bet": "15", "bankroll": "1050", "rounds": "840"}


def path(**changes):
    return f"/bankroll/?{urlencode(TRIP | changes)}"


def test_the_reply_of_the_worked_trip(client):
    reply = client.get(path(format="json")).json()
    found = [reply[key] for key in ("expected", "deviation", "ruin", "ahead")]
    assert found == pytest.approx([-66.43, 497, 0.046, 0.444], rel=0.005)
    assert reply["needed"] == {"0.1": 885, "0.05": 1035, "0.01": 1350}
    assert "per_round" not in reply


@pytest.mark.parametrize(
    "changes",
    [
        {"bet": "$15", "bankroll": "1,050"},
        {"bankroll": " 1 050 €", "ramp": ""},
        {"bankroll": "1.05k", "rounds": "840 hands"},
        {"rounds": "", "hours": "12"},
        {"rounds": "", "hours": "10 hours", "players": "4"},
    ],
)
def test_the_same_trip_as_people_type_it(client, changes):
    assert (
        client.get(path(format="json", **changes)).json() == client.get(path(format="json")).json()
    )


def test_the_page_answers_in_sentences_and_prices_six_to_five(client):
    page = read(path())
    said = words(page.select_one(".findings"))
    for part in "5.54 an hour", "ending ahead is 44%", "running out is 5%", "That is enough: 1,035":
        assert part in said
    perfect, short = rows(page.select_one(".compared"))
    assert perfect == ["Perfectly", "−66", "5%", "1,035"]
    solved = client.get(path(format="json", blackjack="6:5")).json()
    assert (number(short[1]), number(short[3])) == (
        round(solved["expected"]),
        solved["needed"]["0.05"],
    )
    assert len(page.select(".graph-band")) == 2


def test_a_bare_address_shows_the_form_with_an_example():
    page = read("/bankroll/?rules=home")
    assert page.find("input", {"name": "bet"})["value"] == "10"
    assert "favour the player" in words(page.main)


def test_the_visitors_mistakes_are_priced_and_move_nothing_else(client):
    address = path(rules="standard")
    before = (
        client.get(f"{address}&format=json").json(),
        rows(read(address).select_one(".compared")),
    )
    form = soup(client.get("/play/")).find("button", value="deal").find_parent("form")
    fields = {each["name"]: each.get("value", "") for each in form.select("input[type=hidden]")}
    client.post("/play/", fields | {"move": "deal", "bet": "10"})
    mistake = Skill(
        player=Player.objects.get(), rules=STANDARD.stored, cell=cell_name("hard", "12", "T", 2)
    )
    mistake.recent = [0.2]
    mistake.save()
    reply = client.get(address)
    perfect, own, other = rows(soup(reply).select_one(".compared"))
    assert (client.get(f"{address}&format=json").json(), [perfect, other]) == before
    loss = 0.2 * syllabus(solution_for(STANDARD))[mistake.cell].arises
    assert number(own[1]) == pytest.approx(before[0]["expected"] - 840 * 15 * loss, abs=0.5)
    assert "private" in reply["Cache-Control"]


def test_a_ramp_makes_the_player_a_counter(client):
    address = path(rules="standard", ramp="1, 2, 4 6 8", bankroll="4500")
    reply = client.get(f"{address}&format=json").json()
    found = [reply[key] for key in ("average_bet", "per_round", "round_deviation")]
    assert found == pytest.approx([1.83, 0.0149, 2.95], rel=0.03)
    # The trip stops early in a shoe, before its large bets.
    assert 0.95 < reply["expected"] / (15 * 840 * reply["per_round"]) < 1
    assert 0 < reply["ruin"] < reply["lifetime_ruin"] < 1
    page = read(address)
    counts = rows(page.select_one(".counts"))
    assert [row[1] for row in counts[3:8]] == ["15", "15", "30", "60", "90"]
    assert sum(number(row[4]) for row in counts) == pytest.approx(100, abs=0.3)
    hourly = [number(row[1]) for row in rows(page.select_one(".compared"))]
    assert hourly == sorted(hourly)


@pytest.mark.parametrize(
    "typed",
    ["1;2,5;4", "[1, 2.5, 4]", "1x\t2.5x\t4x", "1，2.5，4,", "1-2.5-4", "1;2,5;4;", "1, 2½, 4"],
)
def test_a_ramp_as_people_type_it(typed):
    assert read_plan(TRIP | {"ramp": typed}).ramp == (1, 2.5, 4)


@pytest.mark.parametrize(
    "typed", ["1:30", "1h30", "90 min", "90m", "1 hour 30 minutes", "1½", "1 1/2 hours", "1.5 hrs."]
)
def test_hours_as_people_type_them(typed):
    assert read_plan({"bet": "10", "bankroll": "300", "hours": typed}).rounds == 105


@pytest.mark.long
def test_a_ramp_may_sit_out(client):
    address = path(rules="standard", ramp="0,0,4,8,12", bet="1", bankroll="40", rounds="500")
    assert client.get(f"{address}&format=json").json()["ruin"] == pytest.approx(0.493, abs=0.02)
    said = words(read(address).select_one(".findings"))
    assert "You sit out 85% of the rounds" in said
    assert "bets run from 4 to 12, and average 7." in said
    said = words(read(path(rules="standard", ramp="0,1", rounds="1")).select_one(".findings"))
    assert "average result of 0" in said
    assert "ends the same way: level" in said


@pytest.mark.parametrize("ramp", ["", "1,2,4"])
@pytest.mark.usefixtures("few_shoes")
def test_with_no_bankroll_it_says_what_to_bring(client, ramp):
    reply = client.get(path(bankroll="", ramp=ramp, format="json")).json()
    bring = reply["needed"]["0.05"]
    assert reply == client.get(path(bankroll=bring, ramp=ramp, format="json")).json()
    page = read(path(bankroll="", ramp=ramp))
    assert f"Bring {bring:,} to hold" in words(page.select_one(".findings"))
    assert page.find("input", {"name": "bankroll"})["value"] == ""


@pytest.mark.usefixtures("few_shoes")
def test_a_ramp_that_loses_is_certain_ruin(client):
    assert client.get(path(rules="standard", ramp="1", format="json")).json()["lifetime_ruin"] == 1
    assert "never outweighs luck" in words(read(path(rules="standard", ramp="1")).main)


@pytest.mark.parametrize("ramp", ["", "0.01,100", ",".join(["1"] * 19 + ["100"])])
@pytest.mark.parametrize(
    ("bet", "bankroll", "rounds"),
    [
        ("0.0001", "999999999", "100000"),
        ("500", "0.01", "1"),
        ("7.5", "7.5", "100000"),
        ("1", "3", "2"),
    ],
)
@pytest.mark.usefixtures("few_shoes")
def test_every_size_allowed_has_an_answer(client, bet, bankroll, rounds, ramp):
    address = path(rules="standard", bet=bet, bankroll=bankroll, rounds=rounds, ramp=ramp)
    reply = client.get(f"{address}&format=json").json()
    assert 0 <= reply["ahead"] <= 1 - reply["ruin"] + 1e-9 <= 1 + 1e-9
    assert 0 < reply["needed"]["0.1"] <= reply["needed"]["0.01"]
    assert not {"nan", "inf"} & set(words(read(address).main).split())


@pytest.mark.parametrize(
    ("field", "typed", "cause"),
    [
        ("bet", "", "Give the bet"),
        ("bet", "0", "bet must be above 0"),
        ("bet", "ten", "not a number"),
        ("bet", "nan", "not a number"),
        ("bankroll", "-5", "bankroll must be above 0"),
        ("bankroll", "1.000", "could be"),
        ("bankroll", "9" * 5000, "too large"),
        ("bankroll", "10⁵", "not a number"),
        ("ramp", "1,2²", "not a number"),
        ("hours", "2³⁰ min", "not a number"),
        ("rounds", "100001", "up to 100,000"),
        ("rounds", "2.5", "whole number"),
        ("hours", "1429", "the most is 1,428"),
        ("hours", "", "Give the hours"),
        ("ramp", "1,,2", "gap"),
        ("ramp", "$15, 2, 4", "Only some"),
        ("ramp", "1, 2, $60", "Only some"),
        ("ramp", "$15, $30, 60", "Only some"),
        ("ramp", "$15,30", "two bets or one"),
        ("ramp", "$15, €30", "more than one currency"),
        ("ramp", "$15,,$30", "gap"),
        ("ramp", "$15, $-30", "-30 is outside"),
        ("ramp", "$15, $1,515", "from 0.15 to 1,500"),
        ("ramp", "$15, $1.500", "could be 1500 or 1.5"),
        ("ramp", "$0, $0", "bets at no count"),
        ("ramp", "$15" * 21, "up to 20 bets"),
        ("ramp", "1 1,5 2 4", "two bets or one"),
        ("ramp", "1,-1", "from 0.01"),
        ("ramp", "0,0", "bets at no count"),
        ("ramp", "1-", "not a number"),
        ("ramp", "$25-$300", "your bet, which is 15"),
        ("ramp", "$15-$100", "whole number of times"),
        ("ramp", "12-1", "smallest bet first"),
        ("ramp", "0-12", "To sit out"),
        ("spread", "0", "from 1 to 100"),
        ("spread", "101", "from 1 to 100"),
        ("spread", "2.5", "whole number"),
        ("spread", "1-2-4", "not a number"),
        ("spread", "9" * 5000, "too long"),
        ("dealt", "49", "from 50 to 90"),
        ("dealt", "90.5", "from 50 to 90"),
        ("dealt", "1.5", "from 50 to 90"),
        ("dealt", "5/0", "from 50 to 90"),
        ("dealt", "80" + " " * 50 + "x", "from 50 to 90"),
        ("ramp", "1,101", "to 100"),
        ("ramp", "1," * 2000, "too long"),
    ],
    ids=lambda value: value[:12],
)
def test_a_refusal_names_its_cause_and_keeps_what_was_typed(client, field, typed, cause):
    address = path(**{field: typed} | ({"rounds": ""} if field == "hours" else {}))
    reply, page = client.get(f"{address}&format=json"), read(address, 400)
    assert (reply.status_code, cause in reply.json()["error"]) == (400, True)
    assert cause in words(page.find(role="alert"))
    marked = page.find(attrs={"aria-invalid": "true"})
    assert (marked["name"], marked["value"]) == (field, typed)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"players": "8"}, "1 to 7"),
        ({"shuffle": "round", "ramp": "1,2"}, "nothing to count"),
        ({"shuffle": "round", "spread": "12", "dealt": "80"}, "nothing to count"),
        ({"shuffle": "round", "play_from": "1"}, "nothing to count"),
        ({"ramp": "1,2", "spread": "12"}, "not both"),
        ({"ramp": "1-8", "spread": "12"}, "not both"),
        ({"ramp": "1,0", "play_from": "1"}, "sits out every round"),
        ({"play_from": "9"}, "+1 to +5"),
        ({"decks": "9"}, "decks"),
    ],
)
def test_other_refusals(client, changes, cause):
    assert cause in client.get(path(format="json", **changes)).json()["error"]
    assert cause in words(read(path(**changes), 400).find(role="alert"))
