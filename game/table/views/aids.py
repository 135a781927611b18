"""Hint, the Why? of a verdict, and Help: a panel for htmx, or the table with that panel open."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game.advice.hint import hint
from game.advice.solution_cache import solution_for
from game.advice.why import Why, explain
from game.coach.count import Count
from game.display.rulebook import rule_lines
from game.display.vocabulary import vocabulary_of
from game.engine.games import Game
from game.engine.moves import Move
from game.engine.round import Round
from game.responses import is_htmx, private
from game.seat import play
from game.seat.saved import SavedGame
from game.seat.seat import Seat
from game.seat.storage import seated
from game.table import actions, advice, page


@private
@require_safe
def show_hint(request: HttpRequest) -> HttpResponse:
    seat, saved = _sit(request, advised=True)
    game, state = saved.game, saved.game.in_play
    chart = hint(solution_for(game.rules, request), state.decision if state else None)
    why = state and _why(request, game, state, advice.count_now(game, seat.preferences))
    return _open(request, seat, saved, "hint", hint=chart, why=why, rules=game.rules)


@private
@require_safe
def show_why(request: HttpRequest) -> HttpResponse:
    """The last move, if it ended the round or was judged. Otherwise the hint for the next."""
    seat, saved = _sit(request, advised=False)
    game, made = saved.game, advice.last_move(saved)
    if not made:
        return show_hint(request) if game.in_play else _open(request, seat, saved, "why")
    if game.in_play and not (
        "last" in request.GET or advice.verdict_on(request, game, made).corrects
    ):
        return show_hint(request)
    state, move, count = made
    why, chose = _why(request, game, state, count, move), vocabulary_of(game.kind).move_name(move)
    return _open(request, seat, saved, "why", why=why, chose=chose, decision=state.decision)


@private
@require_safe
def show_help(request: HttpRequest) -> HttpResponse:
    seat, saved = _sit(request, advised=False)
    rules, words = saved.game.rules, vocabulary_of(saved.game.kind)
    return _open(request, seat, saved, "help", rules=rules, lines=rule_lines(rules, words))


def _sit(request: HttpRequest, *, advised: bool) -> tuple[Seat, SavedGame]:
    with seated(request) as seat:
        saved = actions.named_or_new_game(seat, request.GET)
        if advised or seat.preferences.hints:
            play.note_hint(seat, saved)
    return seat, saved


def _why(
    request: HttpRequest, game: Game, state: Round, count: Count | None, played: Move | None = None
) -> Why:
    return explain(
        solution_for(game.rules, request),
        state.decision,
        bet=state.bet,
        words=vocabulary_of(game.kind),
        seen=count.seen if count else None,
        request=request,
        played=played,
    )


def _open(
    request: HttpRequest, seat: Seat, saved: SavedGame, aid: str, **content: Any
) -> HttpResponse:
    content |= {"aid": aid, "aid_template": f"table/_{aid}.html"}
    if is_htmx(request):
        return render(request, content["aid_template"], actions.naming(saved) | content)
    return page.whole_page(request, seat, saved, noindex=True, **content)
