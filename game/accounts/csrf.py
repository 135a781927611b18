"""Signing in or out changes the CSRF token under every tab that is already open."""

import logging
import re

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import url_has_allowed_host_and_scheme

from game.responses import Request, address, private, refreshed

OUT_OF_DATE = "That page was out of date, so nothing was changed. Here is where things stand."
NOT_SET_UP = (
    "This site is reached at {origin} through a proxy, and has not been told so. "
    "No form works until whoever runs it sets UPCARD_URL to that address, and UPCARD_PROXIES."
)

logger = logging.getLogger(__name__)


@private
def refused(request: Request, reason: str = "") -> HttpResponse:
    if origin := _unknown_origin(request, reason):
        return _not_set_up(request, origin)
    has_cookies = settings.CSRF_COOKIE_NAME in request.COOKIES
    if has_cookies and request.htmx:
        messages.warning(request, OUT_OF_DATE)
        return refreshed(403)
    came_from = request.headers.get("Referer", "")
    ours = url_has_allowed_host_and_scheme(came_from, {request.get_host()})
    context = {"has_cookies": has_cookies, "back": came_from if ours else address("table:play")}
    return render(request, "account/out_of_date.html", context, status=403)


def _unknown_origin(request: HttpRequest, reason: str) -> str:
    """The form did come from this site, but under an address that the site was not told of."""
    origin = request.headers.get("Origin", "")
    plausible = re.fullmatch(r"https?://[\w.:\[\]-]{1,260}", origin)
    return origin if reason.startswith("Origin") and plausible and comes_from_here(request) else ""


def _not_set_up(request: Request, origin: str) -> HttpResponse:
    cause = NOT_SET_UP.format(origin=origin)
    logger.error(cause)
    if request.htmx:
        messages.error(request, cause)
        return refreshed(403)
    return render(request, "account/not_set_up.html", {"cause": cause}, status=403)


def comes_from_here(request: HttpRequest) -> bool:
    """For a form with no token. Every browser names the site that a POST was sent from."""
    if site := request.headers.get("Sec-Fetch-Site"):
        return site == "same-origin"
    origin = request.headers.get("Origin")
    return origin is None or origin.partition("://")[2] == request.get_host()
