"""A browser whose account was signed out from elsewhere is told so, and not taken for a guest.

Its session is gone, so a second cookie remembers that it was signed in. Until it signs in again or
chooses to be a guest, every form and every `private` page leads to the sign-in page.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast
from urllib.parse import urlencode, urlsplit

from django.contrib.auth import SESSION_KEY as ACCOUNT_KEY
from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin

from game.accounts import csrf
from game.accounts.sessions import SessionStore, set_lasting_cookie
from game.responses import Request, address, whole_page_at

COOKIE = "signed_in"
LONGEST_WAY_BACK = 500

_View = TypeVar("_View", bound=Callable[..., Any])


class SignedOutError(Exception):
    pass


def way_back_in(view: _View) -> _View:
    """For a view that must work for someone who was signed out."""
    vars(view)["is_way_back_in"] = True
    return view


def was_signed_out(request: HttpRequest) -> bool:
    return bool(request.COOKIES.get(COOKIE)) and not request.user.is_authenticated


def insist_on_guest(request: HttpRequest) -> None:
    """For whoever holds the session's lock, and has found no account in it."""
    if request.COOKIES.get(COOKIE):
        raise SignedOutError


def by_choice(request: HttpRequest) -> None:
    """This browser is a guest's from now on, and knows it."""
    vars(request)["left_by_choice"] = True


class SignedOutMiddleware(MiddlewareMixin):
    def process_view(
        self, request: Request, view: Callable[..., Any], *arguments: Any
    ) -> HttpResponse | None:
        if request.method == "POST":
            # A move finds out under its lock, and is spared reading the session twice.
            personal = request.path != address("table:play")
        else:
            personal = hasattr(view, "is_private")
        if personal and not hasattr(view, "is_way_back_in") and was_signed_out(request):
            return _to_sign_in(request)
        return None

    def process_exception(self, request: Request, error: Exception) -> HttpResponse | None:
        return _to_sign_in(request) if isinstance(error, SignedOutError) else None

    def process_response(self, request: Request, response: HttpResponse) -> HttpResponse:
        session = cast(SessionStore, request.session)
        if response.status_code >= 500:
            return response
        signed_in = session.accessed and ACCOUNT_KEY in session
        if hasattr(request, "left_by_choice"):
            response.delete_cookie(COOKIE, samesite="Lax")
        elif signed_in and (session.renewed or not request.COOKIES.get(COOKIE)):
            set_lasting_cookie(response, COOKIE, "yes")
        return response


def _to_sign_in(request: Request) -> HttpResponse:
    # Another tab has just been given a new key, which this browser is about to have too.
    if cast(SessionStore, request.session).late and request.method == "POST":
        return csrf.refused(request)
    back = _way_back(request)
    location = address("account_login", query=urlencode({"next": back}) if back else "")
    response = whole_page_at(request, location)
    add_never_cache_headers(response)
    return response


def _way_back(request: Request) -> str:
    """The page that was being looked at, which a form, a fragment and a download are not."""
    if request.method == "GET" and not request.htmx and "." not in request.path:
        back = request.get_full_path()
    else:
        try:
            page = urlsplit(request.headers.get("Referer", ""))
        except ValueError:
            return ""
        back = f"{page.path}?{page.query}".rstrip("?") if page.netloc == request.get_host() else ""
    return back if len(back) <= LONGEST_WAY_BACK else ""
