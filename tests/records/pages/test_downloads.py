import csv
import gc
import io
import json
import re
import tracemalloc
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest
from allauth.account.models import EmailAddress

from game.accounts.models import User
from game.coach.player_data import exported
from game.engine.game_types import GameType
from game.engine.games import Game
from game.engine.rules import TOUGH
from game.engine.shoe import shuffled
from game.records import models
from game.records.pages.rounds_csv import COLUMNS
from game.saves.saved_game import SavedGame
from tests.records.pages.pasts import PHRASES, change, given_up, lengthen, played
from tests.support.stacking import saves_of, stacked_game

JSON, CSV = "/records/export.json", "/records/rounds.csv"
AMOUNTS = ("bet", "insurance", "balance_before", "net", "reload", "balance_after")
AMOUNTS += ("boxes", "box_bets", "pairs_bet", "poker_bet", "side_bets_net", "computers")


def download(visitor, path):
    return b"".join(visitor.client.get(path).streaming_content).decode()


def everything(visitor):
    return json.loads(download(visitor, JSON), parse_float=Fraction)


def sheet(visitor):
    return list(csv.DictReader(io.StringIO(download(visitor, CSV))))


def test_the_history_in_each_file_adds_up_to_the_balance(player):
    saved = played(player.session_key, GameType.CHIPS, 70, seed=5, bets=(25, 105, 500))
    data, rows = everything(player), sheet(player)
    assert (data["format"], data["version"]) == ("upcard", 1)
    assert [row["number"] for row in data["rounds"]] == list(range(1, 71))
    reloaded = sum(row["amount"] for row in data["reloads"])
    assert reloaded > 0
    assert 1000 + sum(row["net"] for row in data["rounds"]) + reloaded == saved.game.balance
    held = 1000
    for row in rows:
        assert Fraction(row["balance_before"]) == held
        held += Fraction(row["net"]) + Fraction(row["reload"])
        assert Fraction(row["balance_after"]) == held
    assert held == saved.game.balance
    assert [(record["table"], record["rounds"]) for record in data["records"]] == [("chips", 70)]
    assert [game["id"] for game in data["games"]] == [saved.id.hex]
    assert data["practice"] == exported(models.Player.objects.get().pk)


def test_a_round_in_full(guest):
    with saves_of(guest.session_key) as saves:
        saves.preferences = replace(saves.preferences, hints=True)
    saved = guest.play("8S AD 8H 7C 3S TS KH", "insure", "split", "double", "stand").saved
    data = everything(guest)
    [kept], [row] = data["rounds"], sheet(guest)
    assert kept.pop("played_at")[:19] == row.pop("played_at_utc").replace(" ", "T")
    assert kept == {
        "game": saved.id.hex,
        "number": 1,
        "rules": "rules=standard",
        "shoe": saved.game.shoe.fingerprint,
        "place": 0,
        "balance": 100,
        "bet": 10,
        "insurance": 5,
        "cards": ["8S", "AD", "8H", "7C", "3S", "TS", "KH"],
        "moves": ["insure", "split", "double", "stand"],
        "hands": [
            {"cards": ["8S", "3S", "TS"], "bet": 20, "outcome": "win"},
            {"cards": ["8H", "KH"], "bet": 10, "outcome": "push"},
        ],
        "dealer": ["AD", "7C"],
        "side_bets": [],
        "boxes": [
            {"computer": False, "bet": 10, "pairs_bet": 0, "poker_bet": 0}
            | {"insurance": 5, "hands": kept["hands"]}
        ],
        "all_moves": kept["moves"],
        "hinted": [True] * 4,
        "counted": [False] * 4,
        "forfeited": False,
        "net": 15,
    }
    assert list(row.values()) == [
        *(str(saved.id), "points", "1", "rules=standard", "8S 3S TS / 8H KH", "AD 7C"),
        *("insure split double stand", "win / push", "10", "5", "100", "15", "0", "115"),
        *(saved.game.shoe.fingerprint, "0", "1", "10", "0", "0", "0", "0", ""),
    ]
    assert data["settings"]["hints"] is True


def test_no_hidden_card_and_no_live_secret(player):
    player.play("AS 9S KS 7S").play("TS 9S 6S KC")
    games = [player.saved.game]
    games.append(player.open("/play/?game=chips").play("TS 9S 6S QC", bet=5).saved.game)
    games.append(stacked_game(Game.start(GameType.POINTS), "TS 9S 6S JC").deal())
    with saves_of(player.session_key) as saves:
        saves.waiting = [SavedGame(games[-1])]
        saves.data["set_aside"].append({"secret": games[0].shoe.secret})
    text = download(player, JSON) + download(player, CSV)
    assert not any(game.shoe.secret in text or game.next_secret in text for game in games)
    assert set(re.findall(r"\b[2-9ATJQK][SHDC]\b", text)) == {"AS", "KS", "TS", "9S", "7S", "6S"}
    data = everything(player)
    in_play = [game["round_in_play"] for game in data["saved_games"] + data["waiting_games"]]
    assert [state["dealer"] for state in in_play] == [["9S"]] * 3
    assert [shoe["secret"] for shoe in data["shoes"]] == [None]
    assert data["unreadable_games"] == 1


def test_a_round_given_up_keeps_its_hole_card_face_down(guest):
    guest.play("TS 9S 6S KC")
    given_up(guest.session_key)
    [kept], [row] = everything(guest)["rounds"], sheet(guest)
    assert (kept["cards"], kept["dealer"], kept["net"]) == (["TS", "9S", "6S"], ["9S"], -10)
    assert (row["dealer"], row["outcomes"]) == ("9S", "forfeit")


def test_a_retired_shoe_in_the_file_proves_its_rounds(guest):
    played(guest.session_key, GameType.CHIPS, 5, phrase=PHRASES[3])
    change(guest.session_key, lambda game: game.retire_shoe())
    data = everything(guest)
    [shoe] = data["shoes"]
    dealt = [card for row in data["rounds"] for card in row["cards"]]
    assert shoe["phrase"] == PHRASES[3]
    assert dealt == list(shuffled(shoe["decks"], shoe["secret"], shoe["phrase"])[: len(dealt)])


def test_no_text_cell_reads_as_a_formula_a_number_or_a_time(guest):
    rules = TOUGH.changed("blackjack", "7:5").changed("double", "9-11")
    played(guest.session_key, GameType.CHIPS, 30, rules=rules, phrase="=1+1;@SUM(A1)")
    for row in sheet(guest):
        for name in AMOUNTS:
            assert re.fullmatch(r"-?\d+(\.5)?", row.pop(name))
        for name in row.keys() - {"round", "place", "played_at_utc"}:
            assert not re.match(r"[\s=+@-]|.*;|[\d\s:/.eE-]+$", row[name]), name


def test_an_account_is_exported_without_its_password(visitor):
    user = User.objects.create(username="Ada", password="a-stored-hash")
    EmailAddress.objects.create(user=user, email="ada@example.org", verified=True, primary=True)
    visitor.client.force_login(user)
    account = everything(visitor)["account"]
    assert account["username"] == "Ada"
    assert [each["email"] for each in account["email_addresses"]] == ["ada@example.org"]
    assert "a-stored-hash" not in download(visitor, JSON)


def test_a_newcomer_gets_empty_files_and_no_session(guest, stranger):
    played(guest.session_key, GameType.POINTS, 3)
    data = everything(stranger)
    assert {key for key, value in data.items() if value} == {
        "format",
        "version",
        "exported_at",
        "settings",
    }
    assert sheet(stranger) == []
    assert not stranger.client.cookies


def test_each_player_gets_only_their_own(guest, stranger):
    played(guest.session_key, GameType.CHIPS, 70, seed=5, bets=(25, 105, 500))
    own = played(stranger.open().session_key, GameType.POINTS, 2)
    data = everything(stranger)
    assert [len(data[key]) for key in ("rounds", "reloads", "shoes", "games")] == [2, 0, 1, 1]
    assert {row["game"] for row in sheet(stranger)} == {str(own.id)}


@pytest.mark.parametrize("path", [JSON, CSV])
@pytest.mark.long
def test_a_longer_history_takes_no_more_memory(guest, path):
    def peak(rounds):
        models.Round.objects.filter(number__gt=10).delete()
        lengthen(saved, rounds)
        response = guest.client.get(path)
        assert response["Content-Disposition"].startswith('attachment; filename="upcard-')
        assert "no-store" in response["Cache-Control"]
        gc.freeze()
        tracemalloc.start()
        try:
            lines = 0
            for chunk in response.streaming_content:
                lines += chunk.count(b"\n")
                gc.collect()  # Or the peak depends on when Python happens to.
            assert lines > rounds
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()
            gc.unfreeze()

    saved = played(guest.session_key, GameType.CHIPS, 10)
    peak(500)  # The first download also fills caches.
    shorter = peak(1600)
    assert peak(4000) < 1.3 * shorter


def test_the_manual_names_every_key_and_column(guest):
    played(guest.session_key, GameType.CHIPS, 70, seed=5, bets=(25, 105, 500))
    data = everything(guest)
    lists = ("saved_games", "records", "rounds", "reloads", "shoes", "games")
    names = {*COLUMNS, *data, *(name for key in lists for name in data[key][0])}
    manual = (Path(__file__).parents[3] / "docs" / "exports.md").read_text(encoding="utf-8")
    assert {name for name in names if f"`{name}`" not in manual} == set()
