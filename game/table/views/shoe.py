"""/play/shoe/: the fingerprints, a phrase of the player's own, and retiring the shoe."""

from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from game.engine.errors import GameError, ShoeError
from game.engine.shoe import LONGEST_PHRASE
from game.forms import digest
from game.responses import address, private, see_other, sent, with_form
from game.saves import play
from game.saves.saved_game import SavedGame
from game.saves.saves import Saves
from game.saves.storage import open_saves
from game.table import actions

RETIRED = "That shoe is retired, and the next is on the table."
_SHUFFLED_IN = (
    "That shoe has no phrase.",
    "Your phrase is part of that shuffle.",
    "Each phrase is part of its shoe’s shuffle.",
)


@private
@with_form
def shoe(request: HttpRequest) -> HttpResponse:
    params = sent(request)
    error, onward = "", ""
    with open_saves(request) as saves:
        saved = actions.named_or_new_game(saves, params)
        if request.method == "POST":
            try:
                onward, done = _act(saves, saved, params)
            except GameError as refusal:
                error = str(refusal)
    if onward:
        messages.success(request, done)
        return see_other(onward)
    context = _context(saved) | {"error": error}
    if error:
        for shown, phrase in _phrases(params):
            for_this = context["undealt"] and shown == context["fingerprint"]
            context["phrase" if for_this else "next_phrase"] = phrase
    return render(request, "table/shoe.html", context, status=400 if error else 200)


def _act(saves: Saves, saved: SavedGame, form: QueryDict) -> tuple[str, str]:
    """Where to go next, and what to say there."""
    game, shown, phrases = saved.game, form.get("fingerprint", ""), _phrases(form)
    retiring = "retire" in form or not phrases
    if retiring and actions.is_repeat(saved, form):
        return address("records:shoe", shown), RETIRED
    if retiring and shown != game.shoe.fingerprint:
        raise ShoeError("That shoe is no longer on the table, so nothing was changed.")
    for shoe, phrase in phrases:
        if (shoe, phrase) != (game.shoe.fingerprint, game.shoe.phrase):
            game = game.add_phrase(shoe, phrase)
    saves.form = digest(form)
    if retiring:
        play.advance(saves, replace(saved, game=game), game.retire_shoe())
        return address("records:shoe", shown), RETIRED
    play.advance(saves, saved, game)
    done = _SHUFFLED_IN[sum(bool(phrase) for _, phrase in phrases)]
    return address("table:shoe", query=f"game={game.type.value}"), done


def _phrases(form: QueryDict) -> list[tuple[str, str]]:
    """Each phrase that was sent, after the fingerprint of the shoe that it is for."""
    return [
        (form.get(f"{which}fingerprint", ""), str(form[f"{which}phrase"]))
        for which in ("", "next_")
        if f"{which}phrase" in form
    ]


def _context(saved: SavedGame) -> dict[str, Any]:
    game = saved.game
    return actions.naming(saved) | {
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
