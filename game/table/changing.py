"""/play/new/ and /play/rules/: a new game, and a change of rules."""

from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from game.engine.amounts import written
from game.engine.errors import RuleError
from game.engine.games import START, Kind
from game.engine.rules import Rules, names_rules, read_rules
from game.seat import play
from game.seat.saved import SavedGame
from game.seat.storage import seated
from game.table import actions, page, picker
from game.table.slip import Slip
from game.table.standing import standing


def ask_first(kind: Kind, rules: Rules) -> HttpResponse:
    return HttpResponseRedirect(f"/play/new/?game={kind}&{rules.query}", status=303)


@page.private
@require_http_methods(["GET", "HEAD", "POST"])
def new_game(request: HttpRequest) -> HttpResponse:
    params = request.POST if request.method == "POST" else request.GET
    try:
        rules = read_rules(params) if names_rules(params) else None
    except RuleError as refusal:
        return page.back_to_table(request, Slip(str(refusal)))
    with seated(request) as seat:
        saved = seat.game_or_new(actions.read_kind(params) or seat.active)
        if request.method == "POST":
            if not actions.is_current(saved, params):
                return page.back_to_table(request, Slip(actions.STALE))
            seat.active = saved.game.kind
            play.restart(seat, saved, rules)
            return page.back_to_table(request)
    game = saved.game
    rules = rules or game.rules
    context = {
        "title": "New game",
        "standing": standing(game),
        "start": written(START[game.kind]),
        "rules": rules,
        "fields": rules.params,
        "other_rules": rules != game.rules,
    }
    return render(request, "table/new.html", _form(saved) | context)


@page.private
@require_http_methods(["GET", "HEAD", "POST"])
def pick_rules(request: HttpRequest) -> HttpResponse:
    params = request.POST if request.method == "POST" else request.GET
    rules, error = None, ""
    try:
        rules = read_rules(params) if names_rules(params) else None
    except RuleError as refusal:
        error = str(refusal)
    if request.method == "POST" and rules and "preview" not in params:
        return _take_rules(request, rules)
    with seated(request) as seat:
        saved = seat.game_or_new(actions.read_kind(params) or seat.active)
    game = saved.game
    custom = picker.offer(request, rules or game.rules, game)
    context = _form(saved) | {"custom": custom, "error": error}
    status = 400 if error else 200
    if page.is_htmx(request):
        return render(request, "table/_custom_edge.html", context, status=status)
    context |= {
        "title": "Choose your rules",
        "offers": picker.ready_made(request, game),
        "standing": standing(game),
    }
    return render(request, "table/rules.html", context, status=status)


def _take_rules(request: HttpRequest, rules: Rules) -> HttpResponse:
    with seated(request) as seat:
        saved = seat.game_or_new(actions.read_kind(request.POST) or seat.active)
        game = saved.game
        seat.active = game.kind
        # Nothing here can cost the player anything, so a form from an earlier turn will do.
        if game.over or (rules != game.rules and not game.played):
            play.restart(seat, saved, rules)
        elif rules != game.rules:
            if game.in_play or game.kind is Kind.POINTS:
                return ask_first(game.kind, rules)
            play.advance(seat, saved, game.change_rules(rules))
    return page.back_to_table(request)


def _form(saved: SavedGame) -> dict[str, Any]:
    return actions.form_fields(saved) | {"noindex": True}
