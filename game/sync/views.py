"""The account's page, and the pages where a visitor erases what is theirs."""

from typing import cast

from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Sum
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.template.response import TemplateResponse
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_safe

from game.accounts.forms import ConfirmWithPasswordForm
from game.accounts.models import User
from game.accounts.sessions import SessionStore, count_sessions, end_sessions
from game.accounts.views import private
from game.records.models import Record
from game.seat.storage import look, seated
from game.sync import erasing

asks_first = require_http_methods(["GET", "HEAD", "POST"])


@private
@login_required
@require_safe
def account(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    context = {
        "sends_mail": settings.SENDS_MAIL,
        "address": EmailAddress.objects.filter(user=user).order_by("-verified").first(),
        "elsewhere": count_sessions(user) - 1,
        "rounds": _rounds_played(request),
    }
    return render(request, "sync/account.html", context)


@private
@login_required
@asks_first
def sign_out_everywhere(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("account")
    end_sessions(cast(User, request.user).pk)
    get_adapter().logout(request)
    return _done(request, "You are signed out on every device.", "/accounts/login/")


@private
@login_required
@asks_first
@sensitive_post_parameters()
def delete_account(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = ConfirmWithPasswordForm(user, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        context = {"form": form, "rounds": _rounds_played(request)}
        return TemplateResponse(request, "sync/delete.html", context)
    erasing.delete_account(user.pk)
    get_adapter().logout(request)
    return _done(request, "Your account is deleted, with all that belonged to it.", "/records/")


@private
@asks_first
def reset_records(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "sync/reset.html", {"rounds": _rounds_played(request)})
    with seated(request) as seat:
        erasing.reset_records(seat)
    return _done(request, "Your records are reset, and both games start afresh.", "/records/")


@private
@asks_first
def wipe(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("delete_account")
    if request.method != "POST":
        return render(request, "sync/wipe.html", {"rounds": _rounds_played(request)})
    erasing.wipe_guest(cast(SessionStore, request.session))
    return _done(request, "Everything is wiped. Upcard keeps nothing of yours.", "/records/")


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    context = {
        "title": "Privacy",
        "description": "What Upcard keeps about you, for how long, and how to take or erase it.",
        "days": settings.SESSION_COOKIE_AGE // (24 * 60 * 60),
        "sends_mail": settings.SENDS_MAIL,
    }
    return render(request, "sync/privacy.html", context)


def _rounds_played(request: HttpRequest) -> int:
    player_id = look(request).player_id
    if player_id is None:
        return 0
    return Record.objects.filter(player_id=player_id).aggregate(n=Sum("rounds"))["n"] or 0


def _done(request: HttpRequest, notice: str, then: str) -> HttpResponse:
    messages.success(request, notice)
    return HttpResponseRedirect(then, status=303)
