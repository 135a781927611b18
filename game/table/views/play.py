"""/play/: show the table, and take a move."""

from functools import partial

from django.http import HttpResponse
from django.shortcuts import redirect

from game.advice.heavy_work import BusyError
from game.advice.solution_cache import solution_at_hand, solution_for
from game.engine.errors import GameError, RuleError
from game.engine.moves import Decision, Move
from game.engine.rules import Rules
from game.forms import digest
from game.responses import Request, private, with_form
from game.saves import play
from game.saves.storage import open_saves
from game.solver import Solution
from game.table import actions, advice, page
from game.table.remark import Remark
from game.table.views.new_game import ask_first

STILL_LEARNING = (
    "The computer players are still learning these rules, so nothing was changed. "
    "Try again in a moment."
)


class UnsolvedError(Exception):
    """The computers' chart is never waited for under the lock. The move is made again with it."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules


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


def _move(request: Request, solution: Solution | None = None) -> HttpResponse:
    form, before, remark = request.POST, None, None
    try:
        with open_saves(request) as saves:
            saved = actions.named_game(saves, form)
            if saved and actions.is_current(saved, form):
                saves.active, saves.form = saved.game.type, digest(form)
                chart = partial(_chart_move, saved.game.rules, solution)
                try:
                    before, saved = saved.game, actions.act(saves, saved, form, chart)
                except GameError as refusal:
                    remark = Remark(str(refusal))
            elif not actions.is_repeat(saved, form):
                remark = Remark(actions.STALE)
    except UnsolvedError as unsolved:
        try:
            return _move(request, solution_for(unsolved.rules, request))
        except BusyError:
            remark = Remark(STILL_LEARNING)
    if saved and not remark and "move" in form:
        try:
            remark = advice.judged(request, before, saved, saves.preferences)
        except BusyError as error:
            remark = page.too_busy(error) if saves.preferences.verdicts else None
    return page.reply(request, saves, saved, before, remark)


def _chart_move(rules: Rules, solution: Solution | None, decision: Decision) -> Move | None:
    if solution := solution or solution_at_hand(rules):
        return solution.chart_move(decision)
    raise UnsolvedError(rules)
