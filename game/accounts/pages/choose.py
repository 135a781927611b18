"""/accounts/choose/: of the unfinished games that want one place, the player keeps one."""

from dataclasses import dataclass

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from game.accounts.once import once
from game.display.scene import Scene, empty_scene, scene
from game.display.vocabulary import vocabulary_of
from game.engine.amounts import written
from game.responses import address, private, see_other, with_form
from game.saves import play
from game.saves.saved_game import SavedGame
from game.saves.saves import Saves
from game.saves.storage import open_saves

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


@once
@private
@login_required
@with_form
def choose(request: HttpRequest) -> HttpResponse:
    # Locked even to look: an unreadable waiting game must be set aside, or it would wait for ever.
    with open_saves(request) as saves:
        games = in_question(saves)
        seen = as_they_stand(games)
        if games and request.method == "POST":
            kept = {saved.id.hex: saved for saved in games}.get(request.POST.get("keep", ""))
            if kept and request.POST.get("seen") == seen:
                keep(saves, kept, games)
            else:
                messages.warning(request, MOVED_ON)
    if not games or request.method == "POST":
        return see_other(address("accounts:choose" if saves.waiting else "table:play"))
    context = {
        "words": vocabulary_of(games[0].game.type),
        "candidates": [candidate(saved, saves) for saved in games],
        "seen": seen,
    }
    return render(request, "account/choose.html", context)


def in_question(saves: Saves) -> list[SavedGame]:
    """The games of the first type that has any waiting, the account's own first."""
    waiting = saves.waiting
    if not waiting:
        return []
    game_type = waiting[0].game.type
    return [
        saved
        for saved in (saves.game(game_type), *waiting)
        if saved and saved.game.type is game_type
    ]


def as_they_stand(games: list[SavedGame]) -> str:
    """Changes whenever any of the games does, so that none is given up unseen."""
    return " ".join(f"{saved.id.hex}.{saved.revision}" for saved in games)


def keep(saves: Saves, kept: SavedGame, games: list[SavedGame]) -> None:
    for saved in games:
        if saved is not kept:
            play.give_up(saves, saved, kept.game)
    saves.put(kept)
    saves.active = kept.game.type
    saves.waiting = [saved for saved in saves.waiting if saved.game.type is not saves.active]


def candidate(saved: SavedGame, saves: Saves) -> Candidate:
    game, words = saved.game, vocabulary_of(saved.game.type)
    brought_in = any(waiting.id == saved.id for waiting in saves.waiting)
    return Candidate(
        saved.id.hex,
        "Played as a guest" if brought_in else "Saved in your account",
        game.rules.name,
        f"{game.rounds:,}" if game.format.endless else f"{game.rounds} of {game.format.length}",
        written(game.in_hand),
        written(game.balance - game.in_play.spare) if game.in_play else "",
        scene(game.round, words)
        if game.round
        else empty_scene(game.rules, words, "Ready to deal."),
    )
