import pytest

from game.engine import game_types
from game.engine.errors import BetError, MoveError
from game.engine.game_types import Format, GameType
from game.engine.games import Game
from game.engine.moves import Move
from game.engine.rules import HOME


def played(game, bet=None):
    game = game.deal(bet)
    while game.in_play:
        game = game.play(Move.STAND)
    return game


def test_a_short_game_of_stacked_chips_needs_only_its_description(monkeypatch):
    sprint = Format("chips", 300, (25, 100), stacked=True, length=2)
    monkeypatch.setitem(game_types.FORMATS, GameType.POINTS, sprint)
    game = Game.start(GameType.POINTS, HOME)

    assert (game.balance, game.rules, game.tap(25).tap(100).ready_bet) == (300, HOME, 125)
    with pytest.raises(BetError, match="25 and 100"):
        game.tap(5)
    with pytest.raises(MoveError):
        game.reload()
    assert not played(game, 25).over
    assert played(played(game, 25)).over


def test_an_endless_game_of_picked_bets_needs_only_its_description(monkeypatch):
    endless = Format("points", 10, (15, 30), reload=60)
    monkeypatch.setitem(game_types.FORMATS, GameType.CHIPS, endless)
    game = Game.start(GameType.CHIPS)

    assert (game.broke, game.over) == (True, False)
    assert (game.reload().balance, game.reload().ready_bet) == (70, 15)
    with pytest.raises(BetError, match="15 or 30 points"):
        game.reload().deal(20)
