"""The answers to a request that is too large or past a limit, and while the database is away."""

import sys

from django.core.exceptions import TooManyFieldsSent, TooManyFilesSent
from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.template.response import TemplateResponse
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin
from django.views import defaults

from config import sizes
from config.database import OUTAGES
from game.accounts.limits import TooManyError
from game.advice.heavy_work import AllowanceError, BusyError
from game.engine.errors import GameError
from game.responses import Request, View, address, wants_json
from game.saves.upgrades import LaterSavesError

RETRY_SECONDS = 5
AWAY = "The site cannot reach its saved games just now. Nothing of yours is lost."
LATER_RELEASE = (
    "Your games were saved by a newer release of this site, which is not running just now. "
    "Nothing of yours is lost."
)
TOO_LARGE = f"A form may hold at most {sizes.LARGEST_BODY // 1024} KB."
HOST_TOO_LONG = f"A host’s name may have at most {sizes.LONGEST_HOST} characters."
TOO_MANY: dict[type[Exception], str] = {
    TooManyFieldsSent: f"A form or an address may hold at most {sizes.MOST_FIELDS:,} fields.",
    TooManyFilesSent: "This site takes no files.",
}


def size_middleware(view: View) -> View:
    """Refuses by the stated length, before any of the body is read."""

    def middleware(request: Request) -> HttpResponse:
        length = str(request.META.get("CONTENT_LENGTH", "")).lstrip("0")
        if length.isdecimal() and int(length[:20]) > sizes.LARGEST_BODY:
            return _refusal(request, "413.html", 413, TOO_LARGE)
        if len(request.META.get("HTTP_HOST", "")) > sizes.LONGEST_HOST:
            return _refusal(request, "413.html", 400, HOST_TOO_LONG)
        return view(request)

    return middleware


class RefusalMiddleware(MiddlewareMixin):
    """Answers a refusal that the view has no page of its own for: the engine's, or a limit's."""

    def process_exception(self, request: Request, error: Exception) -> HttpResponse | None:
        if isinstance(error, GameError) and wants_json(request):
            return JsonResponse({"error": str(error)}, status=400)
        if isinstance(error, GameError):
            return render(request, "400.html", {"cause": str(error)}, status=400)
        if not isinstance(error, BusyError):
            return None
        response = _come_back(request, error)
        response["Retry-After"] = error.wait
        if (request.method == "GET" or request.htmx) and not wants_json(request):
            # Browsers act on it by themselves, and trouble.js too.
            response["Refresh"] = error.wait
        add_never_cache_headers(response)
        return response

    def process_template_response(
        self, request: Request, response: TemplateResponse
    ) -> TemplateResponse:
        form = (response.context_data or {}).get("form")
        for errors in form.errors.as_data().values() if form else ():
            for error in errors:
                if isinstance(error, TooManyError):
                    response.status_code, response["Retry-After"] = 429, error.wait
        return response


def bad_request(request: Request, exception: Exception) -> HttpResponse:
    if cause := TOO_MANY.get(type(exception)):
        return _refusal(request, "413.html", 400, cause)
    return defaults.bad_request(request, exception)


def server_error(request: Request) -> HttpResponse:
    """A handler, since no middleware is shown the errors of another, such as the session's."""
    error = sys.exception()
    if not isinstance(error, (*OUTAGES, LaterSavesError)):
        return defaults.server_error(request)
    cause = LATER_RELEASE if isinstance(error, LaterSavesError) else AWAY
    response = _refusal(request, "503.html", 503, cause)
    response["Retry-After"] = RETRY_SECONDS
    return response


def _come_back(request: Request, error: BusyError) -> HttpResponse:
    if wants_json(request):
        return JsonResponse({"error": str(error), "wait": error.wait}, status=429)
    context = {"title": "One moment", "wait": error.wait}
    if isinstance(error, AllowanceError):
        return render(request, "429.html", context, status=429)
    # A script must not take this for what it asked for.
    in_window = request.headers.get("Sec-Fetch-Mode", "navigate") == "navigate"
    status = 202 if in_window and not request.htmx and "." not in request.path else 429
    context |= {"title": "Working it out", "sent": list(request.POST.lists())}
    return render(request, "working.html", context, status=status)


def _refusal(request: Request, template: str, status: int, cause: str) -> HttpResponse:
    response: HttpResponse
    if _wants_json(request):
        response = JsonResponse({"error": cause}, status=status)
    else:
        # Rendered without the request, whose user and messages would need the database.
        again = request.get_full_path() if request.method == "GET" else address("table:play")
        context = {"status": status, "cause": cause, "again": "/" + again.lstrip("/")}
        response = HttpResponse(render_to_string(template, context), status=status)
    add_never_cache_headers(response)
    return response


def _wants_json(request: Request) -> bool:
    try:
        return wants_json(request)
    except TooManyFieldsSent:
        return "format=json" in request.META["QUERY_STRING"].split("&")
