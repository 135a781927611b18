"""Signing in or out changes the CSRF token under every tab that is already open."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache

OUT_OF_DATE = "That page was out of date, so nothing was changed. Here is where things stand."


@never_cache
def refused(request: HttpRequest, reason: str = "") -> HttpResponse:
    has_cookies = settings.CSRF_COOKIE_NAME in request.COOKIES
    came_from = request.headers.get("Referer", "")
    ours = url_has_allowed_host_and_scheme(came_from, {request.get_host()})
    context = {"has_cookies": has_cookies, "back": came_from if ours else "/play/"}
    response = render(request, "account/out_of_date.html", context, status=403)
    if has_cookies and request.headers.get("HX-Request") == "true":
        messages.warning(request, OUT_OF_DATE)
        response["HX-Refresh"] = "true"
    return response
