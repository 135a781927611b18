"""A form sent twice, as by a double click, is acted on once, and both get the first one's answer.

The browser shows only the second answer, and may never have taken the first one's cookies.
Every drawing of a form has a CSRF token of its own, so the same fields are the same sending.
"""

from collections.abc import Callable
from datetime import timedelta
from time import monotonic, sleep
from typing import Any, TypeVar

from django.contrib.auth import SESSION_KEY as ACCOUNT_KEY
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.urls import Resolver404, resolve
from django.utils.cache import add_never_cache_headers
from django.utils.crypto import salted_hmac
from django.utils.timezone import now

from game.accounts.csrf import comes_from_here
from game.accounts.models import Receipt
from game.responses import View

_View = TypeVar("_View", bound=Callable[..., Any])

KEPT_FOR = timedelta(minutes=1)
PATIENCE_SECONDS = 15  # Longer than a mail server is given.


def once(view: _View) -> _View:
    """For a view that answers a form with a redirect when it has acted, and only then."""
    vars(view)["acts_once"] = True
    return view


def middleware(view: View) -> View:
    """It stands outside the session, CSRF and messages, whose cookies are part of the answer."""

    def answer(request: HttpRequest) -> HttpResponse:
        if not (key := _key(request)):
            return view(request)
        if first := _first_answer(key):
            return _rebuilt(first)
        response = view(request)
        _keep(key, request, response)
        return response

    return answer


def forget_expired() -> None:
    Receipt.objects.exclude(until__range=(now(), now() + 2 * KEPT_FOR)).delete()


def _key(request: HttpRequest) -> str:
    if request.method != "POST":
        return ""
    try:
        marked = hasattr(resolve(request.path_info).func, "acts_once")
    except Resolver404:
        return ""
    # Another site could otherwise have a visitor repeat its own sign-in, and take its cookie.
    if not (marked and comes_from_here(request)):
        return ""
    if len(request.POST.get("csrfmiddlewaretoken", "")) != CSRF_TOKEN_LENGTH:
        return ""
    sent = ascii((request.get_full_path(), sorted(request.POST.lists())))
    return salted_hmac(__name__, sent, algorithm="sha256").hexdigest()


def _first_answer(key: str) -> dict[str, Any] | None:
    """None if it falls to this request to act."""
    forget_expired()
    give_up = monotonic() + PATIENCE_SECONDS
    while monotonic() < give_up:
        receipt, first = Receipt.objects.get_or_create(
            key=key, defaults={"until": now() + KEPT_FOR}
        )
        if first or receipt.answer:
            return receipt.answer or None
        sleep(0.03)
    return None


def _keep(key: str, request: HttpRequest, response: HttpResponse) -> None:
    receipt = Receipt.objects.filter(key=key)
    if not response.has_header("Location"):
        receipt.delete()
        return
    answer = {
        "status": response.status_code,
        "location": response["Location"],
        "cookies": {name: [each.value, dict(each)] for name, each in response.cookies.items()},
    }
    try:
        receipt.update(answer=answer, account_id=request.session.get(ACCOUNT_KEY))
    except IntegrityError:  # The account has just been deleted.
        receipt.delete()


def _rebuilt(answer: dict[str, Any]) -> HttpResponse:
    response = HttpResponseRedirect(answer["location"], status=answer["status"])
    for name, (value, attributes) in answer["cookies"].items():
        response.cookies[name] = value
        response.cookies[name].update(attributes)
    add_never_cache_headers(response)
    return response
