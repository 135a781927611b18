"""Hint, the Why? of a verdict, and Help: a panel for htmx, or the table with that panel open."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game.advice.hint import hint
from game.advice.solution_cache import solution_for
from game.coach.verdict import Position
from game.display.rulebook import rule_lines
from game.display.vocabulary import vocabulary_of
from game.responses import Request, private
from game.saves import play
from game.saves.saved_game import SavedGame
from game.saves.saves import Saves
from game.saves.storage import open_saves
from game.table import actions, advice, page


@private
@require_safe
def show_hint(request: Request) -> HttpResponse:
    saves, saved = _sit(request, advised=True)
    game, state = saved.game, saved.game.in_play
    chart = hint(solution_for(game.rules, request), state.decision if state else None)
    count = advice.count_now(request, game, saves.preferences)
    why = state and Position(state, count).why(vocabulary_of(game.type), None, request)
    return _open(request, saves, saved, "hint", hint=chart, why=why, rules=game.rules)


@private
@require_safe
def show_why(request: Request) -> HttpResponse:
    """The last move, if it ended the round or was judged. Otherwise the hint for the next."""
    saves, saved = _sit(request, advised=False)
    game, made = saved.game, advice.last_move(request, saved)
    if not made:
        return show_hint(request) if game.in_play else _open(request, saves, saved, "why")
    (position, move), words = made, vocabulary_of(game.type)
    why = position.why(words, move, request)
    if game.in_play and not ("last" in request.GET or position.judge(move, words).corrects):
        return show_hint(request)
    chose = words.move_name(move)
    return _open(request, saves, saved, "why", why=why, chose=chose, decision=position.decision)


@private
@require_safe
def show_help(request: Request) -> HttpResponse:
    saves, saved = _sit(request, advised=False)
    rules, words = saved.game.rules, vocabulary_of(saved.game.type)
    return _open(request, saves, saved, "help", rules=rules, lines=rule_lines(rules, words))


def _sit(request: Request, *, advised: bool) -> tuple[Saves, SavedGame]:
    with open_saves(request) as saves:
        saved = actions.named_or_new_game(saves, request.GET)
        if advised or saves.preferences.hints:
            play.note_hint(saves, saved)
    return saves, saved


def _open(
    request: Request, saves: Saves, saved: SavedGame, aid: str, **content: Any
) -> HttpResponse:
    content |= {"aid": aid, "aid_template": f"table/_{aid}.html"}
    if request.htmx:
        return render(request, content["aid_template"], actions.naming(saved) | content)
    return page.whole_page(request, saves, saved, noindex=True, **content)
