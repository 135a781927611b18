"""/play/: show the table, and take a move."""

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.views.decorators.http import require_http_methods

from game.advice.limits import SolverBusyError
from game.engine.errors import GameError, RuleError
from game.engine.rules import names_rules, read_rules
from game.seat import play
from game.seat.storage import seated
from game.table import actions, advising, changing, page
from game.table.slip import Slip

CHOOSE_A_GAME = "/accounts/choose/"


@page.private
@require_http_methods(["GET", "HEAD", "POST"])
def table(request: HttpRequest) -> HttpResponse:
    return _move(request) if request.method == "POST" else _show(request)


def _show(request: HttpRequest) -> HttpResponse:
    rules, refusal = None, None
    try:
        rules = read_rules(request.GET) if names_rules(request.GET) else None
    except RuleError as error:
        refusal = Slip(str(error))
    with seated(request) as seat:
        if seat.waiting:
            return HttpResponseRedirect(CHOOSE_A_GAME)
        seat.active = actions.read_kind(request.GET) or seat.active
        saved = seat.game_or_new(seat.active)
        if rules and rules != saved.game.rules:
            if saved.game.played:
                return changing.ask_first(seat.active, rules)
            saved = play.restart(seat, saved, rules)
        if seat.preferences.hints:
            play.note_hint(seat, saved)
    response = page.whole_page(request, seat, saved, refusal)
    response.status_code = 400 if refusal else 200
    return response


def _move(request: HttpRequest) -> HttpResponse:
    before, slip = None, None
    with seated(request) as seat:
        saved = actions.named_game(seat, request.POST)
        if saved is None or not actions.is_current(saved, request.POST):
            slip = Slip(actions.STALE)
        else:
            seat.active = saved.game.kind
            try:
                before, saved = saved.game, actions.act(seat, saved, request.POST)
            except GameError as refusal:
                slip = Slip(str(refusal))
    if before and saved:
        try:
            slip = advising.judged(request, before, saved.game, seat.preferences)
        except SolverBusyError as error:
            slip = page.too_busy(error)
    return page.reply(request, seat, saved, before, slip)
