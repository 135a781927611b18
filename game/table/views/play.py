"""/play/: show the table, and take a move."""

from django.http import HttpResponse
from django.shortcuts import redirect

from game.advice.heavy_work import BusyError
from game.engine.errors import GameError, RuleError
from game.responses import Request, private, with_form
from game.saves import play
from game.saves.storage import open_saves
from game.table import actions, advice, page
from game.table.remark import Remark
from game.table.views.new_game import ask_first


@private
@with_form
def table(request: Request) -> HttpResponse:
    return _move(request) if request.method == "POST" else _show(request)


def _show(request: Request) -> HttpResponse:
    rules, refusal = None, None
    try:
        rules = actions.named_rules(request.GET)
    except RuleError as error:
        refusal = Remark(str(error))
    with open_saves(request) as saves:
        if saves.waiting:
            return redirect("accounts:choose")
        saves.active = actions.read_game_type(request.GET) or saves.active
        saved = saves.game_or_new(saves.active)
        if saved.game.over and "again" in request.GET:
            saved = play.restart(saves, saved)
        if rules and rules != saved.game.rules:
            if saved.game.played:
                return ask_first(saves.active, rules)
            saved = play.restart(saves, saved, rules)
        if saves.preferences.hints:
            play.note_hint(saves, saved)
    response = page.whole_page(request, saves, saved, refusal)
    response.status_code = 400 if refusal else 200
    return response


def _move(request: Request) -> HttpResponse:
    form, before, remark = request.POST, None, None
    with open_saves(request) as saves:
        saved = actions.named_game(saves, form)
        if saved and actions.is_current(saved, form):
            saves.active, saves.form = saved.game.type, actions.digest(form)
            try:
                before, saved = saved.game, actions.act(saves, saved, form)
            except GameError as refusal:
                remark = Remark(str(refusal))
        elif not actions.is_repeat(saved, form):
            remark = Remark(actions.STALE)
    if saved and not remark and "move" in form:
        try:
            remark = advice.judged(request, before, saved, saves.preferences)
        except BusyError as error:
            remark = page.too_busy(error) if saves.preferences.verdicts else None
    return page.reply(request, saves, saved, before, remark)
