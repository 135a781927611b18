"""/play/shoe/: the fingerprints, a phrase of the player's own, and retiring the shoe."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from game.engine.errors import GameError, ShoeError
from game.engine.shoe import LONGEST_PHRASE
from game.seat import play
from game.seat.saved import SavedGame
from game.seat.seat import Seat
from game.seat.storage import seated
from game.table import actions, page


@page.private
@require_http_methods(["GET", "HEAD", "POST"])
def shoe(request: HttpRequest) -> HttpResponse:
    params = request.POST if request.method == "POST" else request.GET
    error, onward = "", ""
    with seated(request) as seat:
        saved = seat.game_or_new(actions.read_kind(params) or seat.active)
        if request.method == "POST":
            try:
                onward, done = _act(seat, saved, params)
            except GameError as refusal:
                error = str(refusal)
    if onward:
        messages.success(request, done)
        return HttpResponseRedirect(onward, status=303)
    context = _context(saved) | {"error": error}
    if error and "phrase" in params:
        for_this = context["undealt"] and params.get("fingerprint") == context["fingerprint"]
        context["phrase" if for_this else "next_phrase"] = params["phrase"]
    return render(request, "table/shoe.html", context, status=400 if error else 200)


def _act(seat: Seat, saved: SavedGame, form: QueryDict) -> tuple[str, str]:
    """Where to go next, and what to say there."""
    game, shown = saved.game, form.get("fingerprint", "")
    if "phrase" in form:
        phrase = str(form["phrase"])
        play.advance(seat, saved, game.add_phrase(shown, phrase))
        done = "Your phrase is part of that shuffle." if phrase else "That shoe has no phrase."
        return f"/play/shoe/?game={game.kind}", done
    if shown != game.shoe.fingerprint:
        raise ShoeError("That shoe is no longer on the table, so nothing was changed.")
    play.advance(seat, saved, game.retire_shoe())
    return f"/records/shoes/{shown}/", "That shoe is retired, and the next is on the table."


def _context(saved: SavedGame) -> dict[str, Any]:
    game = saved.game
    return {
        "title": "The shoe",
        "noindex": True,
        "kind": game.kind.value,
        "fingerprint": game.shoe.fingerprint,
        "phrase": game.shoe.phrase,
        "next_fingerprint": game.next_fingerprint,
        "next_phrase": game.next_phrase,
        "left": game.cards_left,
        "size": len(game.shoe.order),
        "undealt": game.shoe_is_undealt,
        "in_play": game.in_play is not None,
        "over": game.over,
        "longest": LONGEST_PHRASE,
    }
