"""Solver time is limited per client, across workers and instances.

It is counted in rule sets, not seconds, so a slow machine allows as many as a fast one. A client
may spend a whole minute's allowance at once, and it then comes back evenly.
"""

from collections.abc import Callable
from math import ceil
from time import time_ns

from django.conf import settings
from django.db.models import F, Value
from django.db.models.functions import Greatest
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.utils.crypto import salted_hmac

from game.accounts.addresses import visitor_address
from game.advice.models import Allowance
from game.felt.replies import wants_json

View = Callable[[HttpRequest], HttpResponse]

SECOND = 1_000_000
MINUTE = 60 * SECOND


class SolverBusyError(Exception):
    def __init__(self, wait: int) -> None:
        seconds = "1 second" if wait == 1 else f"{wait} seconds"
        super().__init__(f"That is a lot of solving in one minute. Try again in {seconds}.")
        self.wait = wait


def charge(request: HttpRequest | None, solves: float = 1) -> None:
    """Take the time of so many rule sets from the client's allowance, or refuse."""
    if request is None or not settings.SOLVES_PER_MINUTE:
        return
    client, now = _client(request), _now()
    cost = int(solves * MINUTE / settings.SOLVES_PER_MINUTE)
    latest = now + MINUTE - cost
    # One statement checks and spends, so two workers cannot both take the last of it.
    while not Allowance.objects.filter(client=client, whole_at__lte=latest).update(
        whole_at=Greatest(F("whole_at"), Value(now)) + cost
    ):
        row, first = Allowance.objects.get_or_create(
            client=client, defaults={"whole_at": now + cost}
        )
        if first:
            break
        if row.whole_at > latest:
            raise SolverBusyError(ceil((row.whole_at - latest) / SECOND))
    forget_clients()


def forget_clients() -> None:
    """Drop everyone whose allowance is whole again, which takes a minute at most."""
    Allowance.objects.filter(whole_at__lt=_now()).delete()


def busy_middleware(view: View) -> View:
    return _Busy(view)


class _Busy:
    def __init__(self, view: View) -> None:
        self.view = view

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.view(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, SolverBusyError):
            return None
        response: HttpResponse
        if wants_json(request):
            response = JsonResponse({"error": str(error), "wait": error.wait}, status=429)
        else:
            context = {"title": "One moment", "noindex": True, "wait": error.wait}
            response = render(request, "429.html", context, status=429)
        response["Retry-After"] = error.wait
        add_never_cache_headers(response)
        return response


def _client(request: HttpRequest) -> str:
    """A keyed digest, so that the address itself is never stored."""
    return salted_hmac(__name__, visitor_address(request), algorithm="sha256").hexdigest()[:32]


def _now() -> int:
    return time_ns() // 1000
