"""What every package's views share: addresses by name, and the ways of asking and answering."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, TypeVar

from django.http import (
    HttpRequest,
    HttpResponse,
    HttpResponseBase,
    HttpResponseRedirect,
    QueryDict,
)
from django.middleware.csrf import get_token
from django.urls import reverse
from django.utils.cache import add_never_cache_headers, patch_vary_headers
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh
from django_htmx.middleware import HtmxDetails

from game.engine.notation import plain

View = Callable[..., HttpResponse]
_Response = TypeVar("_Response", bound=HttpResponseBase)

_path = lru_cache(maxsize=256)(reverse)


class Request(HttpRequest):
    """A request as django-htmx's middleware hands it on."""

    htmx: HtmxDetails


with_form = require_http_methods(["GET", "HEAD", "POST"])


def address(route: str, *parts: str | int, query: str = "") -> str:
    """A named route's address. Unlike `reverse`, it leaves `6:5` and `AS,KH` readable."""
    path = _path(route, args=parts)
    return f"{path}?{query}" if query else path


def see_other(location: str) -> HttpResponseRedirect:
    return HttpResponseRedirect(location, status=303)


def whole_page_at(request: Request, location: str) -> HttpResponse:
    """htmx would follow a plain redirect, and swap the page that it found into this one."""
    return HttpResponseClientRedirect(location) if request.htmx else see_other(location)


def refreshed(status: int) -> HttpResponse:
    """A refusal on which htmx loads the whole page again."""
    response = HttpResponseClientRefresh()
    response.status_code = status
    return response


def private(view: Callable[..., _Response]) -> Callable[..., _Response]:
    """Never cached. Without these headers, Back shows an old page or a bare fragment."""

    @wraps(view)
    def answer(request: HttpRequest, **parts: Any) -> _Response:
        response = view(request, **parts)
        add_never_cache_headers(response)
        patch_vary_headers(response, ("HX-Request",))
        return response

    vars(answer)["is_private"] = True
    return answer


def sent(request: HttpRequest) -> QueryDict:
    return request.POST if request.method == "POST" else request.GET


def token_for_reply(request: HttpRequest) -> str:
    """The CSRF token that came with a form has just passed its check, and a new one is costly."""
    return request.POST.get("csrfmiddlewaretoken") or get_token(request)


def wants_json(request: HttpRequest) -> bool:
    return plain(request.GET.get("format", "")).lower() == "json"
