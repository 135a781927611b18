"""What the views of every room share: find it by its code, and refuse."""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps

from django.http import HttpResponse, JsonResponse
from django.shortcuts import render

from game.accounts.limits import TooManyError
from game.engine.errors import GameError
from game.friends.codes import read_code
from game.friends.rooms import IDLE_LIFE, Room
from game.responses import Request, View, private, refreshed, wants_json

# What a form can be turned down for, by the game or by a limit.
REFUSALS = (GameError, TooManyError)


def by_code_of(kind: type[Room]) -> Callable[[View], View]:
    """The view gets the room in place of its code. Its pages are kept from crawlers."""

    def decorate(view: View) -> View:
        def find(request: Request, code: str, **parts: str) -> HttpResponse:
            with suppress(kind.DoesNotExist):  # It was deleted while its lock was waited for.
                if room := kind.by_code(read_code(code)):
                    return view(request, room, **parts)
            return unknown(request, str(kind._meta.verbose_name))

        @private
        @wraps(view)
        def answer(request: Request, **parts: str) -> HttpResponse:
            response = find(request, **parts)
            response["X-Robots-Tag"] = "noindex"
            return response

        return answer

    return decorate


def unknown(request: Request, kind: str, typed: str = "", error: str = "") -> HttpResponse:
    error = error or (
        f"There is no {kind} with that code. "
        f"One that nobody has played for {IDLE_LIFE.days} days is deleted."
    )
    if wants_json(request):
        return JsonResponse({"error": error}, status=404)
    if request.htmx:  # The page was left open while its room was deleted.
        return refreshed(404)
    context = {"title": f"No such {kind}", "error": error, "typed": typed}
    return render(request, "friends/index.html", context, status=404)


def refused(refusal: GameError | TooManyError, page: Callable[[str], HttpResponse]) -> HttpResponse:
    """The `page` that shows its message, under the status that fits it."""
    if isinstance(refusal, TooManyError):
        response = page(str(refusal.message))
        response.status_code, response["Retry-After"] = 429, refusal.wait
    else:
        response = page(str(refusal))
        response.status_code = 400
    return response
