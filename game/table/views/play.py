"""/play/: show the table, and take a move."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from game.advice.limits import SolverBusyError
from game.engine.errors import GameError, RuleError
from game.responses import private, with_form
from game.seat import play
from game.seat.storage import seated
from game.table import actions, advice, page
from game.table.slip import Slip
from game.table.views.new_game import ask_first


@private
@with_form
def table(request: HttpRequest) -> HttpResponse:
    return _move(request) if request.method == "POST" else _show(request)


def _show(request: HttpRequest) -> HttpResponse:
    rules, refusal = None, None
    try:
        rules = actions.named_rules(request.GET)
    except RuleError as error:
        refusal = Slip(str(error))
    with seated(request) as seat:
        if seat.waiting:
            return redirect("sync:choose")
        seat.active = actions.read_kind(request.GET) or seat.active
        saved = seat.game_or_new(seat.active)
        if saved.game.over and "again" in request.GET:
            saved = play.restart(seat, saved)
        if rules and rules != saved.game.rules:
            if saved.game.played:
                return ask_first(seat.active, rules)
            saved = play.restart(seat, saved, rules)
        if seat.preferences.hints:
            play.note_hint(seat, saved)
    response = page.whole_page(request, seat, saved, refusal)
    response.status_code = 400 if refusal else 200
    return response


def _move(request: HttpRequest) -> HttpResponse:
    form, before, slip = request.POST, None, None
    with seated(request) as seat:
        saved = actions.named_game(seat, form)
        if saved and actions.is_current(saved, form):
            seat.active, seat.form = saved.game.kind, actions.digest(form)
            try:
                before, saved = saved.game, actions.act(seat, saved, form)
            except GameError as refusal:
                slip = Slip(str(refusal))
        elif not actions.is_repeat(saved, form):
            slip = Slip(actions.STALE)
    if saved and not slip and "move" in form:
        try:
            slip = advice.judged(request, before, saved, seat.preferences)
        except SolverBusyError as error:
            slip = page.too_busy(error) if seat.preferences.verdicts else None
    return page.reply(request, seat, saved, before, slip)
