import json

import pytest

from game.accounts.models import Session
from game.engine.boxes import Box
from game.engine.game_types import GameType
from game.engine.games import Game
from game.records.models import Player
from game.saves import upgrades
from game.saves.saved_game import SavedGame, stored
from game.saves.saves import Saves
from tests.accounts.people import sign_up


def played_saves():
    saves = Saves()
    saves.put(SavedGame(Game.start(GameType.POINTS).deal()))
    return saves


def add_upgrades(monkeypatch, *steps):
    monkeypatch.setattr(upgrades, "UPGRADES", [*upgrades.UPGRADES, *steps])


def test_earlier_saves_go_through_each_later_upgrade_in_order(monkeypatch):
    old = played_saves()
    add_upgrades(monkeypatch, lambda data: data.update(steps=["first"]))
    middling = Saves(old.data)
    add_upgrades(monkeypatch, lambda data: data["steps"].append("second"))

    for saves in Saves(old.data), Saves(middling.data):
        assert saves.data["steps"] == ["first", "second"]
        assert saves.data["version"] == old.data["version"] + 2
        assert saves.game(GameType.POINTS) == old.game(GameType.POINTS)
        assert not saves.notices


def test_saves_that_break_their_upgrade_are_set_aside_as_they_were(monkeypatch):
    old = played_saves().data
    as_stored = json.dumps(old)
    add_upgrades(monkeypatch, lambda data: data.pop("games")["missing"])

    assert json.dumps(Saves(old).data["set_aside"][0]) == as_stored


def before_boxes(game, **changes):
    """As version 2 stored a game that had not been dealt."""
    form = {k: v for k, v in stored(SavedGame(game)).items() if k not in ("last_bets", "seating")}
    return form | {"last_bet": 0} | changes


def test_one_bet_becomes_one_box_and_a_damaged_game_is_set_aside_as_it_was():
    chips = before_boxes(Game.start(GameType.CHIPS), last_bet=25, tapped=[5, 100])
    points = before_boxes(Game.start(GameType.POINTS), last_bet="ten")
    saves = Saves(Saves().data | {"version": 2, "games": {"chips": chips, "points": points}})
    game = saves.game(GameType.CHIPS).game

    assert (game.last_bets, game.ready_bets) == ((Box(25),), (Box(105),))
    assert saves.game(GameType.POINTS) is None
    assert saves.data["set_aside"] == [points]


def test_a_hand_in_play_survives_a_new_version(visitor, monkeypatch):
    visitor.open().play("TS 9D 6H 8C 4S")
    add_upgrades(monkeypatch, lambda data: None)

    assert visitor.open().move("hit", "stand").balance == "110"


@pytest.mark.parametrize("signed_in", [False, True])
def test_saves_from_a_later_release_are_left_untouched(visitor, monkeypatch, signed_in):
    def kept():
        return [*Session.objects.values_list("session_data"), *Player.objects.values_list("saves")]

    with monkeypatch.context() as later:
        add_upgrades(later, lambda data: None)
        if signed_in:
            sign_up(visitor)
        move = visitor.open().play("TS 9D 6H 8C 4S").form("[value=hit]")
    before = kept()
    visitor.client.raise_request_exception = False

    for asked in move, ("/play/",), ("/records/export.json",):
        assert visitor.send(*asked).response.status_code == 503
        assert "newer release" in visitor.text()
    assert kept() == before

    add_upgrades(monkeypatch, lambda data: None)
    assert visitor.open().move("hit", "stand").balance == "110"
