"""/accounts/choose/: of two unfinished games of one kind, the player keeps one."""

from dataclasses import dataclass

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from game.engine.amounts import written
from game.engine.games import POINTS_ROUNDS, Game, Kind
from game.felt.scene import Scene, empty_scene, scene
from game.seat import play
from game.seat.saved import SavedGame
from game.seat.seat import Seat
from game.seat.storage import seated

MOVED_ON = "These games had moved on, so nothing was given up. Here is where they stand."


@dataclass(frozen=True, slots=True)
class Candidate:
    """`at_stake` is what giving the game up would lose, if a round is in play."""

    id: str
    origin: str
    rules_name: str
    rounds: str
    balance: str
    at_stake: str
    scene: Scene


@never_cache
@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def choose(request: HttpRequest) -> HttpResponse:
    # Locked even to look: an unreadable waiting game must be set aside, or it would wait for ever.
    with seated(request) as seat:
        games = _in_question(seat)
        if games and request.method == "POST":
            if kept := _picked(games, request.POST):
                _keep(seat, kept, games)
            else:
                messages.warning(request, MOVED_ON)
    if not games or request.method == "POST":
        return HttpResponseRedirect(request.path if seat.waiting else "/play/", status=303)
    waiting = {saved.id for saved in seat.waiting}
    context = {
        "kind": games[0].game.kind.value,
        "candidates": [_shown(saved, brought_in=saved.id in waiting) for saved in games],
        "seen": _as_they_stand(games),
    }
    return render(request, "sync/choose.html", context)


def _in_question(seat: Seat) -> list[SavedGame]:
    """The games of the first kind that has any waiting, the account's own first."""
    waiting = seat.waiting
    if not waiting:
        return []
    kind = waiting[0].game.kind
    return [saved for saved in (seat.game(kind), *waiting) if saved and saved.game.kind is kind]


def _as_they_stand(games: list[SavedGame]) -> str:
    return " ".join(f"{saved.id.hex}.{saved.turn}" for saved in games)


def _picked(games: list[SavedGame], form: QueryDict) -> SavedGame | None:
    """Nothing, if any of the games has changed since the player saw it."""
    if form.get("seen") != _as_they_stand(games):
        return None
    return next((saved for saved in games if saved.id.hex == form.get("keep")), None)


def _keep(seat: Seat, kept: SavedGame, games: list[SavedGame]) -> None:
    for saved in games:
        if saved is not kept:
            play.give_up(seat, saved)
    seat.put(kept)
    seat.active = kept.game.kind
    seat.waiting = [saved for saved in seat.waiting if saved.game.kind is not kept.game.kind]


def _shown(saved: SavedGame, *, brought_in: bool) -> Candidate:
    game, state = saved.game, saved.game.in_play
    return Candidate(
        saved.id.hex,
        "Played as a guest" if brought_in else "Saved in your account",
        game.rules.name,
        f"{game.rounds} of {POINTS_ROUNDS}" if game.kind is Kind.POINTS else f"{game.rounds:,}",
        written(game.in_hand),
        written(game.balance - state.spare) if state else "",
        _felt(game),
    )


def _felt(game: Game) -> Scene:
    if game.round is None:
        return empty_scene(game.rules, game.kind, "Ready to deal.")
    return scene(game.round, game.kind)
