"""Bring all that a guest has into an account. The caller holds the locks on both."""

from game.challenges import player_data as challenges
from game.coach import player_data as coach
from game.engine.game_types import GameType
from game.records import models, writing
from game.saves import play
from game.saves.saved_game import SavedGame
from game.saves.saves import Saves


def merge(guest: Saves, account: Saves) -> None:
    if guest.player_id is not None:
        _move_history(guest.player_id, account.player())
    for game_type in GameType:
        if saved := guest.game(game_type):
            _bring(saved, account, on_the_table=game_type is guest.active)
    if guest.data["preferences"] and not account.data["preferences"]:
        account.preferences = guest.preferences
    if guest.chosen_rules or account.chosen_rules:
        play.follow_rules(account)
    if guest.data["set_aside"]:
        account.data["set_aside"] += guest.data["set_aside"]
        account.changed = True


def under_way(saved: SavedGame) -> bool:
    return saved.game.played and not saved.game.over


def _move_history(guest_id: int, account_id: int) -> None:
    models.Game.objects.filter(player_id=guest_id).update(player_id=account_id)
    for record in models.Record.objects.filter(player_id=guest_id):
        record.player_id = account_id
        writing.add_to_record(record)
    coach.merge(guest_id, account_id)
    challenges.merge(guest_id, account_id)
    models.Player.objects.filter(pk=guest_id).delete()


def _bring(saved: SavedGame, account: Saves, *, on_the_table: bool) -> None:
    own = account.game(saved.game.type)
    if own is None:
        account.put(saved)
    elif under_way(own) and under_way(saved):
        account.waiting = [*account.waiting, saved]
    elif not under_way(own) and (saved.game.played or _only_one_with_a_phrase(saved, own)):
        play.give_up(account, own, saved.game)
        account.put(saved)
    else:
        play.give_up(account, saved, own.game)
        return
    # A table that was only looked at must not hide the hand waiting from another device.
    if on_the_table and (saved.game.played or account.game(account.active) is None):
        account.active = saved.game.type


def _only_one_with_a_phrase(saved: SavedGame, own: SavedGame) -> bool:
    return bool(saved.game.phrases_to_come) and not (own.game.phrases_to_come or own.game.played)
