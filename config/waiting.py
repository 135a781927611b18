"""How long each kind of request waits for heavy work, and its answer if it must come back."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers

from game.advice import gate
from game.advice.limits import SolverBusyError
from game.responses import View, address, is_htmx, wants_json

# In seconds. A page can say what is going on, and a router may give up after 30.
PAGE_PATIENCE = 3
HTMX_PATIENCE = 5
OTHER_PATIENCE = 20


class GateMiddleware:
    def __init__(self, view: View) -> None:
        self.view = view

    def __call__(self, request: HttpRequest) -> HttpResponse:
        with gate.visit(_patience(request)):
            return self.view(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, SolverBusyError):
            return None
        response = _answer(request, error)
        response["Retry-After"] = error.wait
        if (request.method == "GET" or is_htmx(request)) and not wants_json(request):
            # Browsers act on it by themselves, and trouble.js too.
            response["Refresh"] = error.wait
        add_never_cache_headers(response)
        return response


def _patience(request: HttpRequest) -> float:
    if request.path == address("table:play"):
        return 0  # It goes without advice instead.
    if is_htmx(request):
        return HTMX_PATIENCE
    return PAGE_PATIENCE if request.method == "GET" and not wants_json(request) else OTHER_PATIENCE


def _answer(request: HttpRequest, error: SolverBusyError) -> HttpResponse:
    if wants_json(request):
        return JsonResponse({"error": str(error), "wait": error.wait}, status=429)
    context = {"title": "One moment", "noindex": True, "wait": error.wait}
    if not isinstance(error, gate.GateBusyError):
        return render(request, "429.html", context, status=429)
    # A script must not take this for what it asked for.
    in_window = request.headers.get("Sec-Fetch-Mode", "navigate") == "navigate"
    status = 202 if in_window and not is_htmx(request) else 429
    context |= {"title": "Working it out", "sent": list(request.POST.lists())}
    return render(request, "working.html", context, status=status)
