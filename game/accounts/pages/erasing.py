"""Reset the records, wipe a guest, delete an account."""

from django.db import transaction

from game.accounts import once
from game.accounts.models import User
from game.accounts.pages import clearing
from game.accounts.sessions import PLAYER_KEY, SessionStore, end_sessions
from game.challenges import player_data as challenges
from game.coach import player_data as coach
from game.coach.models import lock_player
from game.engine.game_types import GameType
from game.records import models
from game.saves.saved_game import SavedGame
from game.saves.saves import Saves


def reset_records(saves: Saves) -> None:
    """The games start again too: a balance with no history behind it would not add up."""
    if saves.player_id is None:
        return
    lock_player(saves.player_id)
    clearing.delete_games(saves.player_id)
    coach.forget(saves.player_id)
    challenges.reset(saves.player_id)
    models.Record.objects.filter(player_id=saves.player_id).delete()
    saves.waiting = []
    for game_type in GameType:
        if saved := saves.game(game_type):
            saves.put(SavedGame(saved.game.restart(saves.rules)))


def wipe_guest(session: SessionStore) -> None:
    with session.locked():
        if player_id := session.get(PLAYER_KEY):
            _delete_player(pk=player_id, user=None)
        session.flush()


def delete_account(account_id: int) -> None:
    with transaction.atomic():
        # Sessions first, as in a move. Then again, for any that signed in while this waited.
        end_sessions(account_id)
        account = User.objects.select_for_update(no_key=True).filter(pk=account_id).first()
        end_sessions(account_id)
        if account:
            _delete_player(user=account)
            account.delete()
            once.forget_expired()


def _delete_player(**which: object) -> None:
    # Locked first, so that a review which is grading their rounds finishes before they go.
    for player in models.Player.objects.select_for_update(no_key=True).filter(**which):
        clearing.delete_games(player.pk)
        challenges.forget(player.pk)
        player.delete()
