import pytest

from game.engine.rules import STANDARD
from tests.guide.reading import read, rows, words
from tests.solver.solved import indices

pytestmark = pytest.mark.django_db

BARE = "peek=no&double=none&hands=1&blackjack=1:1&surrender=no&insurance=no"


def test_json_lists_every_play_by_worth(client):
    reply = client.get("/indices/?rules=standard&format=json").json()
    assert reply["insurance"] == pytest.approx(3.03, abs=0.01)
    assert len(reply["plays"]) == len(indices(STANDARD).plays)
    sixteen = {"tab": "hard", "row": "16", "up": "T", "below": "hit", "above": "stand", "index": 0}
    (play,) = (play for play in reply["plays"] if sixteen.items() <= play.items())
    assert (play["count"], play["holds"]) == (pytest.approx(0.46, abs=0.02), "without_surrender")
    worths = [play["worth"] for play in reply["plays"]]
    assert reply["shares"]["10"] == pytest.approx(sum(worths[:10]) / sum(worths))


def test_the_chart_and_the_list_show_every_play():
    page, count = read("/indices/"), len(indices(STANDARD).plays)
    assert len(page.select(".grid .turn b")) == len(page.select(".plays tbody tr")) == count
    assert ["16 v 10*", "Hit", "0", "Stand"] in [
        row[1:5] for row in rows(page.select_one(".plays"))
    ]
    assert words(page.select_one('.grid a[href*="hard-12-3"] .sr')) == (
        "From +2 up, stand. Below that, hit."
    )


@pytest.mark.parametrize("typed", ["hard-16-T", "HARD-16-10"])
def test_a_cell_opens_a_graph_for_each_of_its_plays(typed):
    panel = read(f"/indices/?play={typed}").find(id="play")
    assert words(panel.h2) == "Hard 16 against a 10"
    assert [words(mark) for mark in panel.select(".graph-marked")] == [
        "Equal at −3.2",
        "Equal at +0.5",
    ]


def test_a_play_for_when_surrender_is_gone_does_not_hide_the_surrender():
    cell = read("/indices/?peek=no&hands=1&decks=1&soft17=hit").select_one(
        '.grid a[href*="hard-16-A"]'
    )
    first, second = map(words, cell.select(".sr"))
    assert first == "Surrender, or else hit."
    assert second.startswith("With no surrender")


def test_rules_with_few_moves_have_their_own_plays(client):
    assert "no insurance" in words(read(f"/indices/?{BARE}").main)
    reply = client.get(f"/indices/?{BARE}&format=json").json()
    assert reply["insurance"] is None
    assert {play[side] for play in reply["plays"] for side in ("below", "above")} == {
        "hit",
        "stand",
    }


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("shuffle=round", "nothing to count"),
        ("rules=home", "nothing to count"),
        ("decks=9", "decks"),
    ],
)
def test_a_refusal_names_its_cause(client, query, cause):
    reply = client.get(f"/indices/?{query}&format=json")
    assert (reply.status_code, cause in reply.json()["error"]) == (400, True)
    assert cause in words(read(f"/indices/?{query}", 400).find(role="alert"))


def test_a_play_that_the_rules_lack_is_refused_beside_the_chart():
    page = read("/indices/?play=hard-19-6", 400)
    assert "hard-19-6" in words(page.find(role="alert"))
    assert page.select(".turn")
