"""Bring all that a guest has into an account. The caller holds the locks on both."""

from game.challenges import player_data as challenges
from game.coach import player_data as coach
from game.engine.games import Kind
from game.records import models, writing
from game.seat import play
from game.seat.saved import SavedGame
from game.seat.seat import Seat


def phrases_to_come(*seats: Seat) -> set[tuple[str, str]]:
    """Each phrase that is waiting for its shoe to be dealt, with that shoe's fingerprint."""
    found = set()
    for seat in seats:
        for saved in (*filter(None, map(seat.game, Kind)), *seat.waiting):
            found.add((saved.game.next_fingerprint, saved.game.next_phrase))
            if saved.game.shoe_is_undealt:
                found.add((saved.game.shoe.fingerprint, saved.game.shoe.phrase))
    return {(fingerprint, phrase) for fingerprint, phrase in found if phrase}


def merge(guest: Seat, account: Seat) -> None:
    if guest.player_id is not None:
        _move_history(guest.player_id, account.player())
    for kind in Kind:
        if saved := guest.game(kind):
            _bring(saved, account, on_the_table=kind is guest.active)
    if guest.data["preferences"] and not account.data["preferences"]:
        account.preferences = guest.preferences
    if guest.chosen_at > account.chosen_at:
        account.data["rules"], account.changed = guest.data["rules"], True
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


def _bring(saved: SavedGame, account: Seat, *, on_the_table: bool) -> None:
    own = account.game(saved.game.kind)
    if own is None:
        account.put(saved)
    elif under_way(own) and under_way(saved):
        account.waiting = [*account.waiting, saved]
    elif not under_way(own) and (saved.game.played or _only_one_with_a_phrase(saved, own)):
        play.give_up(account, own)
        account.put(saved)
    else:
        play.give_up(account, saved)
        return
    # A table that was only looked at must not hide the hand waiting from another device.
    if on_the_table and (saved.game.played or account.game(account.active) is None):
        account.active = saved.game.kind


def _only_one_with_a_phrase(saved: SavedGame, own: SavedGame) -> bool:
    mine, theirs = (each.game.shoe.phrase or each.game.next_phrase for each in (saved, own))
    return bool(mine) and not (theirs or own.game.played)
