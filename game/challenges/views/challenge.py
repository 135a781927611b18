"""/challenge/<code>/: join, play, and play again."""

from django.http import HttpResponse
from django.utils.crypto import salted_hmac
from django.views.decorators.http import require_POST, require_safe

from game.accounts import limits
from game.challenges import joining, making, room
from game.challenges.models import Challenge
from game.challenges.names import read_name
from game.challenges.queries import attempt_of, locked
from game.challenges.views import page
from game.challenges.views.page import by_code
from game.engine.errors import GameError
from game.responses import Request, see_other, with_form
from game.saves.storage import open_saves, read_saves


@by_code
@with_form
def challenge(request: Request, found: Challenge) -> HttpResponse:
    if request.method == "POST":
        joins = "name" in request.POST
        return _join(request, found) if joins else page.take_move(request, found, found.path)
    saves = read_saves(request)
    return page.answer(request, saves, found, attempt_of(found, saves.player_id))


@by_code
@require_POST
def again(request: Request, found: Challenge) -> HttpResponse:
    attempt = attempt_of(found, read_saves(request).player_id)
    done = attempt and not attempt.removed and (found.is_over or attempt.finished == found.length)
    if not (attempt and done and (room.may_lead(found, attempt) or not found.together)):
        return see_other(found.path)
    try:
        limits.take([] if found.rematch_id else limits.on_challenges(request))
    except limits.TooManyError as refusal:
        return _refused(request, found, refusal)
    shoes = making.Terms.of(found).shuffle()
    with open_saves(request) as saves:
        return see_other(making.rematch(locked(found), shoes, saves.player()).path)


@by_code
@require_safe
def one_round(request: Request, found: Challenge, number: str) -> HttpResponse:
    return page.earned_round(request, found, int(number))


def _join(request: Request, found: Challenge) -> HttpResponse:
    browser = salted_hmac(__name__, request.META.get("CSRF_COOKIE", "")).hexdigest()[:16]
    try:
        name = read_name(request.POST.get("name", ""))
        limits.take(limits.on_joining(request))
        with open_saves(request) as saves:
            found = locked(found)
            own = attempt_of(found, saves.player_id)
            if own is None or own.hosts:
                place = joining.namesake(found, name, browser, own) or own
                joining.join(found, saves.player(), name, browser, place)
    except (GameError, limits.TooManyError) as refusal:
        return _refused(request, found, refusal)
    return see_other(found.path)


def _refused(
    request: Request, found: Challenge, refusal: GameError | limits.TooManyError
) -> HttpResponse:
    saves, typed = read_saves(request), request.POST.get("name", "")
    error = refusal.message if isinstance(refusal, limits.TooManyError) else str(refusal)
    response = page.answer(
        request, saves, found, attempt_of(found, saves.player_id), error=str(error), typed=typed
    )
    if isinstance(refusal, limits.TooManyError):
        response.status_code, response["Retry-After"] = 429, refusal.wait
    return response
