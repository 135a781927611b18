from itertools import groupby

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from game.accounts.models import Session
from game.engine.game_types import GameType
from game.engine.rules import HOME, STANDARD
from game.records import models
from game.records.pages import balance
from tests.records.pages.pasts import lengthen, played


def figures(visitor, table):
    stats = visitor.page.select(f"#record-{table} .stats div")
    return {each.dt.text: each.dd.text.strip() for each in stats}


def described(visitor):
    return [plot["aria-label"] for plot in visitor.page.select(".graph-plot")]


@pytest.mark.parametrize("path", ["/records/", "/records/shoes/"])
def test_a_newcomer_is_shown_the_table_and_gets_no_session(visitor, stranger, path):
    played(stranger.open().session_key, GameType.POINTS, 3)
    sessions = Session.objects.count()
    visitor.open(path)
    assert visitor.page.select_one(".blank a")["href"] == "/play/"
    assert not visitor.page.select(".rows, .plaque, .graph")
    assert not visitor.client.cookies
    assert Session.objects.count() == sessions


def test_every_record_is_shown(player):
    player.play("A 9 K 7").play("T 9 T 8", "stand").play("T T 9 9", "stand")
    player.play("T T 7 9", "stand").stack(rounds=19).play("T T 7 9", "stand")
    assert figures(player.open("/records/"), "standard") == {
        "Best total": "105",
        "Most held": "125",
        "Longest streak": "2",
        "Wins": "2",
        "Pushes": "1",
        "Losses": "2",
        "Rounds": "5",
        "Blackjacks": "1",
        "Games finished": "1",
    }
    assert described(player) == [
        "Points over time. Points: from 100 to 105, lowest 100, highest 125."
    ]


def test_each_table_has_its_own_record_and_custom_sets_share_one(guest):
    for seed, rules in enumerate(
        [HOME, HOME.changed("decks", "2"), STANDARD.changed("hands", "1")]
    ):
        played(guest.session_key, GameType.POINTS, 2, seed=seed, rules=rules)
    played(guest.session_key, GameType.CHIPS, 3)
    guest.open("/records/")
    assert guest.text(".plaque h3 small") == "Home game Custom All rules"
    assert [figures(guest, table)["Rounds"] for table in ("home", "custom", "chips")] == list("243")
    assert "None yet" in figures(guest, "home")["Best total"]


def test_the_chart_ends_at_a_reload(guest):
    guest.open("/play/?game=chips").play("T T 7 9", "stand", bet=1000).press("[value=reload]")
    assert described(guest.open("/records/")) == [
        "Chips over time. Chips: from 1,000 to 1,000, lowest 0, highest 1,000."
    ]


def test_a_very_long_chart_shows_the_latest_rounds_and_says_so(guest, monkeypatch):
    monkeypatch.setattr(balance, "MOST_ROUNDS", 2)
    for _ in range(4):
        guest.play("T 9 T 8", "stand")
    guest.open("/records/")
    assert "from 120 to 140" in described(guest)[0]
    assert guest.text(".graph-x-label") == "Rounds played (the latest 2)"
    assert guest.text(".graph text:not(.graph-y)") == "2 3 4"


def test_games_are_paged_newest_first(guest):
    games = [played(guest.session_key, GameType.POINTS, 1, seed=seed) for seed in range(12)]
    first = guest.open("/records/").page
    second = guest.open("/records/" + first.select_one("[rel=next]")["href"]).page
    listed = [link["href"] for page in (first, second) for link in page.select(".games .whole")]
    assert listed == [f"/records/games/{saved.id.hex}/" for saved in reversed(games)]
    assert len(second.select(".games li")) == 2
    states = [each.text.split("· ")[1].strip() for each in first.select(".games .whole + small")]
    assert [state for state, _ in groupby(states)] == ["In play", "Left for a new game"]


@pytest.mark.parametrize("page", ["0", "-1", "99", "x", "", "9" * 10_000, "\0", "1.5", "²"])
def test_a_page_that_is_not_there_shows_one_that_is(guest, page):
    played(guest.session_key, GameType.POINTS, 1)
    assert guest.client.get("/records/", {"page": page}).content.count(b"/records/games/") == 1


def test_only_a_guest_hears_of_accounts_and_wiping(player):
    player.play("A 9 K 7").open("/records/")
    links = {link["href"] for link in player.page.select(".yours a")}
    is_guest = not player.response.wsgi_request.user.is_authenticated
    assert ("/records/wipe/" in links) == ("An account would" in player.text()) == is_guest
    assert all(player.client.get(link, follow=True).status_code == 200 for link in links)


def test_ten_thousand_rounds_cost_as_many_queries_as_ten(player, monkeypatch):
    monkeypatch.setattr("game.coach.backlog.CATCH_UP_SECONDS", 0)  # A round is graded only once.
    played(
        player.session_key, GameType.POINTS, 1, seed=99
    )  # Each game's chart has its own queries.
    saved = played(player.session_key, GameType.CHIPS, 10)

    def queries(path):
        with CaptureQueriesContext(connection) as made:
            assert player.client.get(path).status_code == 200
        return len(made)

    paths = ["/records/", f"/records/games/{saved.id.hex}/", "/records/shoes/"]
    few = list(map(queries, paths))
    lengthen(saved, 10_000)
    for seed in range(12):
        played(player.session_key, GameType.POINTS, 2, seed=seed, rules=HOME)
    assert models.Round.objects.count() > 10_000
    assert list(map(queries, paths)) == few
    assert len(player.client.get("/records/").content) < 40_000


@pytest.mark.parametrize("most", [20_000, 1_700, 1_510])
@pytest.mark.long
def test_a_long_chart_has_the_true_ends_and_extremes(guest, monkeypatch, most):
    monkeypatch.setattr(balance, "MOST_ROUNDS", most)
    lengthen(played(guest.session_key, GameType.CHIPS, 30, seed=1), 700)
    lengthen(played(guest.session_key, GameType.CHIPS, 30, seed=2), 1_510)
    rows = list(models.Round.objects.order_by("game__started_at", "number"))[-most:]
    held = [float(amount) for row in rows for amount in (row.balance, row.balance + row.net)]
    first, last, low, high = (
        f"{amount:,.1f}".removesuffix(".0") for amount in (held[0], held[-1], min(held), max(held))
    )
    [graph] = guest.open("/records/").response.context["graphs"]
    assert graph.description == f"Chips: from {first} to {last}, lowest {low}, highest {high}."


@pytest.mark.parametrize("path", ["/records/", "/records/shoes/", "/records/reset/"])
def test_the_header_marks_you_on_the_pages_of_records(visitor, path):
    assert visitor.open(path).text(".masthead [aria-current]") == "You"
