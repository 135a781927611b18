"""Hint, Why? and Help: a panel for htmx, or the table with that panel open."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game.advice.hint import hint
from game.advice.solutions import solution_for
from game.advice.why import explain
from game.engine.games import Game
from game.engine.round import Round
from game.felt import words
from game.felt.rulebook import rule_lines
from game.seat import play
from game.seat.saved import SavedGame
from game.seat.seat import Seat
from game.seat.storage import seated
from game.table import actions, advising, page


@page.private
@require_safe
def show_hint(request: HttpRequest) -> HttpResponse:
    seat, saved = _sit(request, advised=True)
    game = saved.game
    decision = game.in_play.decision if game.in_play else None
    chart = hint(solution_for(game.rules, request), decision, game.kind)
    return _open(request, seat, saved, "hint", hint=chart, rules=game.rules)


@page.private
@require_safe
def show_why(request: HttpRequest) -> HttpResponse:
    seat, saved = _sit(request, advised=True)
    game = saved.game
    state = game.in_play or _last_decision(game)
    if state is None:
        return _open(request, seat, saved, "why")
    why = explain(
        solution_for(game.rules, request),
        state.decision,
        bet=state.bet,
        kind=game.kind,
        seen=advising.counted(game, state, seat.preferences),
        request=request,
    )
    ended = game.round if game.round and game.round.finished else None
    chose = words.move_name(ended.moves[-1], game.kind) if ended else ""
    return _open(request, seat, saved, "why", why=why, chose=chose, decision=state.decision)


@page.private
@require_safe
def show_help(request: HttpRequest) -> HttpResponse:
    seat, saved = _sit(request, advised=False)
    rules, kind = saved.game.rules, saved.game.kind
    return _open(request, seat, saved, "help", rules=rules, lines=rule_lines(rules, kind))


def _sit(request: HttpRequest, *, advised: bool) -> tuple[Seat, SavedGame]:
    with seated(request) as seat:
        saved = seat.game_or_new(actions.read_kind(request.GET) or seat.active)
        if advised or seat.preferences.hints:
            play.note_hint(seat, saved)
    return seat, saved


def _last_decision(game: Game) -> Round | None:
    return game.round.taken_back() if game.round and game.round.moves else None


def _open(
    request: HttpRequest, seat: Seat, saved: SavedGame, aid: str, **content: Any
) -> HttpResponse:
    content |= {"aid": aid, "kind": saved.game.kind.value}
    if page.is_htmx(request):
        return render(request, "table/_aid.html", content)
    return page.whole_page(request, seat, saved, noindex=True, **content)
