"""/accounts/, signing out everywhere, and /privacy/."""

from typing import cast

from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from game.accounts.models import User
from game.accounts.once import once
from game.accounts.sessions import count_sessions, end_sessions
from game.records.pages.reset import rounds_in_all
from game.responses import address, private, see_other, with_form


@private
@login_required
@require_safe
def account(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    context = {
        "sends_mail": settings.SENDS_MAIL,
        "address": EmailAddress.objects.filter(user=user).order_by("-verified").first(),
        "elsewhere": count_sessions(user) - 1,
        "rounds": rounds_in_all(request),
    }
    return render(request, "account/account.html", context)


@once
@private
@login_required
@with_form
def sign_out_everywhere(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("accounts:account")
    end_sessions(cast(User, request.user).pk)
    get_adapter().logout(request)
    messages.success(request, "You are signed out on every device.")
    return see_other(address("account_login"))


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    context = {
        "days": settings.SESSION_COOKIE_AGE // (24 * 60 * 60),
        "sends_mail": settings.SENDS_MAIL,
    }
    return render(request, "account/privacy.html", context)
