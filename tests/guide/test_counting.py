import pytest

from game.engine.rules import STANDARD
from guide import search
from guide.figures import Figures
from tests.guide.reading import BARE, number, prose, read, rows

pytestmark = pytest.mark.django_db


def test_the_ramps_are_the_planners(client):
    flat, *_, widest = rows(read("/guide/counting/").find(id="spreads"))
    address = "/bankroll/?bet=10&bankroll=1000&rounds=100&ramp=1,1,4,8,12&format=json"
    planned = client.get(address).json()
    assert number(flat[2]) < 0
    assert widest[0] == "10, 10, 40, 80, 120"
    gain, swing = 10 * 100 * planned["per_round"], 10 * 100**0.5 * planned["round_deviation"]
    assert widest[2:] == [f"{gain:+.1f}", f"±{swing:.0f}"]


def test_all_22_published_indices_are_near_ours():
    counting = Figures(STANDARD).counting
    assert (len(counting.illustrious), len(counting.fab)) == (18, 4)
    for play in counting.illustrious + counting.fab:
        assert play.turn == pytest.approx(play.published, abs=0.6), play


def test_a_play_that_the_rules_lack_has_a_dash():
    page = read(f"/guide/counting/?{BARE}")
    assert {row[2] for row in rows(page.find(id="fab"))} == {"–"}


def test_the_chapter_is_true_where_counting_is_no_use_and_where_it_is_not_needed():
    assert "there is nothing to count" in prose("counting", "rules=home")
    assert "the counter still loses" in prose("counting", BARE)
    generous = prose("counting", "blackjack=2:1&hands=1")
    assert "ahead already" in generous
    assert "slight" not in generous


def test_the_search_is_built_without_solving_indices(monkeypatch):
    monkeypatch.setattr("guide.figures.counting.indices_for", lambda *_: pytest.fail("it solved"))
    assert "illustrious" in search.index.__wrapped__().words
