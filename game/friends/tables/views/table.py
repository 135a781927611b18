"""/table/<code>/: come in, play, and play again."""

from dataclasses import replace
from functools import partial

from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from game.accounts import limits
from game.advice.solution_cache import solution_for
from game.engine.friends_table import seating
from game.forms import says_yes
from game.friends.answers import REFUSALS, refused
from game.friends.joining import browser_of, name_asked
from game.friends.news import NO_NEWS
from game.friends.tables import actions, joining, keeping, making, standing
from game.friends.tables.felt import Moment
from game.friends.tables.json_table import table_as_json
from game.friends.tables.models import Table
from game.friends.tables.views import page
from game.friends.tables.views.page import by_code
from game.responses import Request, see_other, wants_json, whole_page_at, with_form
from game.saves.saves import Saves
from game.saves.storage import open_saves, read_saves

NOT_HERE = "You are not at this table, so nothing was changed."


@by_code
@with_form
def table(request: Request, found: Table) -> HttpResponse:
    if request.method == "POST":
        return _join(request, found) if "name" in request.POST else _press(request, found)
    saves = read_saves(request)
    return _answer(request, keeping.current(request, found, saves.player_id), saves)


@by_code
@require_POST
def again(request: Request, found: Table) -> HttpResponse:
    """The first to ask makes the rematch, and the others follow with the same button."""
    if not (found.finished and found.key_of(read_saves(request).player_id)):
        return see_other(found.path)
    try:
        limits.take([] if found.rematch_id else limits.on_rooms(request))
    except limits.TooManyError as refusal:
        return refused(refusal, partial(_answer, request, found, read_saves(request)))
    with open_saves(request) as saves:
        found = found.locked()
        asker = found.admitted(saves.player_id)
        if asker is None or (found.closed and not found.rematch):
            return see_other(found.path)
        rematch = making.rematch(found, asker).locked()
        if (key := rematch.key_of(saves.player_id)) and not rematch.state.over:
            keeping.leave_to_next(rematch, seating.sit(rematch.state, key))
    return see_other(rematch.path)


def _join(request: Request, found: Table) -> HttpResponse:
    try:
        name, browser = name_asked(request), browser_of(request)
        with open_saves(request) as saves:
            locked = found.locked()
            if locked.friend(saves.player_id) is None:
                joining.join(locked, joining.entry_for(locked, name, browser), saves.player())
    except REFUSALS as refusal:
        return refused(refusal, partial(_answer, request, found, read_saves(request)))
    return _onward(request, found)


def _press(request: Request, found: Table) -> HttpResponse:
    """Everything is shown after the commit, so nothing is shown that a crash could undo."""
    solution = solution_for(found.rule_set, request)
    with open_saves(request) as saves:
        found = keeping.caught_up(found, solution, saves.player_id)
        since, friend = Moment.of(found.state), found.admitted(saves.player_id)
        if friend:
            if sound := request.POST.get("sound"):
                saves.preferences = replace(saves.preferences, sound=says_yes(sound))
            error = actions.press(found, friend, request.POST, solution)
        else:
            error = NOT_HERE
    if wants_json(request) or (error and not request.htmx):
        response = _answer(request, found, saves, error)
    elif not (request.htmx and friend):
        return _onward(request, found)
    elif "react" in request.POST and not error:
        return trigger_client_event(HttpResponse(status=NO_NEWS), "wake")
    else:
        response = page.changes(request, found, friend, saves.preferences, since, error)
    response.status_code = 400 if error else 200
    return response


def _onward(request: Request, found: Table) -> HttpResponse:
    if wants_json(request):
        return see_other(f"{found.path}?format=json")
    return whole_page_at(request, found.path)


def _answer(request: Request, found: Table, saves: Saves, error: str = "") -> HttpResponse:
    if wants_json(request):
        me = found.key_of(saves.player_id)
        return JsonResponse({"error": error} if error else table_as_json(found, me))
    if friend := found.admitted(saves.player_id):
        return page.whole_page(request, found, friend, saves.preferences, error)
    maker = found.friend(found.maker_id)
    context = {
        "table": found,
        "rules": found.rule_set,
        "error": error,
        "typed": request.POST.get("name") or joining.last_name(saves.player_id),
        "maker": maker.name if maker else "",
        "is_maker": found.is_made_by(saves.player_id),
        "removed": bool(found.friend(saves.player_id)),
        "refusal": joining.refusal(found),
        "seats_closed": found.state.seats_closed,
        "has_room": seating.has_room(found.state),
        "board": standing.board(found, ""),
    }
    return render(request, "tables/door.html", context)
