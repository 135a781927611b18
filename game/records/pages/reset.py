"""/records/reset/ and /records/wipe/: erase what is one's own."""

from typing import cast

from django.contrib import messages
from django.db.models import Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from game.accounts.once import once
from game.accounts.sessions import PLAYER_KEY, SessionStore
from game.coach import player_data as coach
from game.coach.models import lock_player
from game.friends import player_data as friends
from game.records import models
from game.records.pages import clearing
from game.responses import address, private, see_other, with_form
from game.saves.saved_game import SavedGame
from game.saves.saves import Saves
from game.saves.storage import open_saves, read_saves


@once
@private
@with_form
def reset(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "records/reset.html", {"rounds": rounds_in_all(request)})
    with open_saves(request) as saves:
        reset_records(saves)
    return erased(request, "Your records are reset, and both games start afresh.")


@once
@private
@with_form
def wipe(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("accounts:delete")
    if request.method != "POST":
        return render(request, "records/wipe.html", {"rounds": rounds_in_all(request)})
    wipe_guest(cast(SessionStore, request.session))
    return erased(request, "Everything is wiped. Upcard keeps nothing of yours.")


def rounds_in_all(request: HttpRequest) -> int:
    player_id = read_saves(request).player_id
    if player_id is None:
        return 0
    return models.Record.objects.filter(player=player_id).aggregate(n=Sum("rounds"))["n"] or 0


def erased(request: HttpRequest, notice: str) -> HttpResponse:
    messages.success(request, notice)
    return see_other(address("records:records"))


def reset_records(saves: Saves) -> None:
    """The games start again too: a balance with no history behind it would not add up."""
    if saves.player_id is None:
        return
    lock_player(saves.player_id)
    clearing.delete_games(saves.player_id)
    coach.forget(saves.player_id)
    friends.reset(saves.player_id)
    models.Record.objects.filter(player_id=saves.player_id).delete()
    saves.waiting = []
    for saved in saves.games:
        saves.put(SavedGame(saved.game.restart(saves.rules)))


def wipe_guest(session: SessionStore) -> None:
    with session.locked():
        if player_id := session.get(PLAYER_KEY):
            delete_player(pk=player_id, user=None)
        session.flush()


def delete_player(**which: object) -> None:
    # Locked first, so that a review which is grading their rounds finishes before they go.
    for player in models.Player.objects.select_for_update(no_key=True).filter(**which):
        clearing.delete_games(player.pk)
        friends.forget(player.pk)
        player.delete()
