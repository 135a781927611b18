"""/challenge/<code>/: join, play, and play again."""

from functools import partial

from django.http import HttpResponse
from django.views.decorators.http import require_POST, require_safe

from game.accounts import limits
from game.friends.answers import REFUSALS, refused
from game.friends.challenges import joining, making, room
from game.friends.challenges.models import Challenge
from game.friends.challenges.views import page
from game.friends.challenges.views.page import by_code
from game.friends.joining import browser_of, name_asked
from game.responses import Request, see_other, with_form
from game.saves.storage import open_saves, read_saves


@by_code
@with_form
def challenge(request: Request, found: Challenge) -> HttpResponse:
    if request.method == "POST":
        joins = "name" in request.POST
        return _join(request, found) if joins else page.take_move(request, found, found.path)
    saves = read_saves(request)
    return page.answer(request, saves, found, found.attempt_of(saves.player_id))


@by_code
@require_POST
def again(request: Request, found: Challenge) -> HttpResponse:
    attempt = found.attempt_of(read_saves(request).player_id)
    done = attempt and not attempt.removed and (found.is_over or attempt.finished == found.length)
    if not (attempt and done and (room.may_lead(found, attempt) or not found.together)):
        return see_other(found.path)
    try:
        limits.take([] if found.rematch_id else limits.on_rooms(request))
    except limits.TooManyError as refusal:
        return refused(refusal, partial(_with_error, request, found))
    shoes = making.Terms.of(found).shuffle()
    with open_saves(request) as saves:
        return see_other(making.rematch(found.locked(), shoes, saves.player()).path)


@by_code
@require_safe
def one_round(request: Request, found: Challenge, number: str) -> HttpResponse:
    return page.earned_round(request, found, int(number))


def _join(request: Request, found: Challenge) -> HttpResponse:
    try:
        name, browser = name_asked(request), browser_of(request)
        with open_saves(request) as saves:
            found = found.locked()
            own = found.attempt_of(saves.player_id)
            if own is None or own.hosts:
                place = joining.place_for(found, name, browser, own)
                joining.join(found, saves.player(), name, browser, place)
    except REFUSALS as refusal:
        return refused(refusal, partial(_with_error, request, found))
    return see_other(found.path)


def _with_error(request: Request, found: Challenge, error: str) -> HttpResponse:
    saves, typed = read_saves(request), request.POST.get("name", "")
    attempt = found.attempt_of(saves.player_id)
    return page.answer(request, saves, found, attempt, error=error, typed=typed)
