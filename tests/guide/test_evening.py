import pytest

from game.engine.rules import STANDARD
from guide.figures import Figures
from guide.search import find
from guide.trials import evenings
from tests.guide.reading import prose, read, rows, words

pytestmark = pytest.mark.django_db

CHAPTER = "/guide/what-an-evening-costs/"


def test_the_evening_is_the_planners(client):
    planned = client.get("/bankroll/?rules=vegas&bet=10&bankroll=300&hours=3&format=json").json()
    page = read(f"{CHAPTER}?rules=vegas")
    assert f"the evening costs {-planned['expected']:.0f}" in words(page.article)
    assert ["300", "30", f"{planned['ruin']:.0%}"] in rows(page.find(id="bankrolls"))


def test_rules_that_favour_the_player_are_not_said_to_cost():
    assert "the evening gains" in prose("what-an-evening-costs", "rules=home")


@pytest.mark.parametrize("query", ["bankroll", "Vegas", "how much should I bring"])
def test_the_search_finds_it(query):
    assert any(each.address.startswith(CHAPTER) for each in find(query).results[:3])


def test_many_evenings_come_out_as_the_chapter_says():
    figures = Figures(STANDARD)
    played, usual = evenings(figures.solution, 1000, "5f"), figures.night_out.usual
    assert played.ahead / 1000 == pytest.approx(usual.outlook.ahead, abs=0.05)
    assert played.ran_out / 1000 == pytest.approx(usual.trip.ruin(30), abs=0.025)


def test_playing_on_keeps_the_evenings_so_far():
    form = read(f"{CHAPTER}?evenings=10&seed=5f").find(id="evenings")
    assert "Evening 10 " in form["data-spoken"]
    assert [button["value"] for button in form.select("button")] == ["11", "20", "110", "0"]
    assert form.find("input", {"name": "seed"})["value"] == "5f"


@pytest.mark.parametrize("query", ["evenings=1001", "evenings=x", "evenings=1&seed=zz"])
def test_a_bad_trial_is_refused(query):
    assert "must be" in words(read(f"{CHAPTER}?{query}", 400).main)
