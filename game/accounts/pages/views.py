"""The account's page, the choice between games, and erasing what is one's own."""

from typing import cast

from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.response import TemplateResponse
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_safe

from game.accounts.forms import ConfirmWithPasswordForm
from game.accounts.models import User
from game.accounts.once import once
from game.accounts.pages import choosing, erasing
from game.accounts.sessions import SessionStore, count_sessions, end_sessions
from game.display.vocabulary import vocabulary_of
from game.records.models import Record
from game.responses import address, private, see_other, with_form
from game.saves.storage import open_saves, read_saves

MOVED_ON = "These games had moved on, so nothing was given up. Here is where they stand."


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
    return render(request, "account/account.html", context)


@once
@private
@login_required
@with_form
def choose(request: HttpRequest) -> HttpResponse:
    # Locked even to look: an unreadable waiting game must be set aside, or it would wait for ever.
    with open_saves(request) as saves:
        games = choosing.in_question(saves)
        seen = choosing.as_they_stand(games)
        if games and request.method == "POST":
            kept = {saved.id.hex: saved for saved in games}.get(request.POST.get("keep", ""))
            if kept and request.POST.get("seen") == seen:
                choosing.keep(saves, kept, games)
            else:
                messages.warning(request, MOVED_ON)
    if not games or request.method == "POST":
        return see_other(address("accounts:choose" if saves.waiting else "table:play"))
    context = {
        "words": vocabulary_of(games[0].game.type),
        "candidates": [choosing.candidate(saved, saves) for saved in games],
        "seen": seen,
    }
    return render(request, "account/choose.html", context)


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


@once
@private
@login_required
@with_form
@sensitive_post_parameters()
def delete(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = ConfirmWithPasswordForm(user, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        context = {"form": form, "rounds": _rounds_played(request)}
        # Left unrendered, so that a limit on wrong passwords can be found and answered with 429.
        return TemplateResponse(request, "account/delete.html", context)
    erasing.delete_account(user.pk)
    get_adapter().logout(request)
    return _erased(request, "Your account is deleted, with all that belonged to it.")


@once
@private
@with_form
def reset(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "account/reset.html", {"rounds": _rounds_played(request)})
    with open_saves(request) as saves:
        erasing.reset_records(saves)
    return _erased(request, "Your records are reset, and both games start afresh.")


@once
@private
@with_form
def wipe(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("accounts:delete")
    if request.method != "POST":
        return render(request, "account/wipe.html", {"rounds": _rounds_played(request)})
    erasing.wipe_guest(cast(SessionStore, request.session))
    return _erased(request, "Everything is wiped. Upcard keeps nothing of yours.")


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    context = {
        "title": "Privacy",
        "description": "What Upcard keeps about you, for how long, and how to take or erase it.",
        "days": settings.SESSION_COOKIE_AGE // (24 * 60 * 60),
        "sends_mail": settings.SENDS_MAIL,
    }
    return render(request, "account/privacy.html", context)


def _rounds_played(request: HttpRequest) -> int:
    player_id = read_saves(request).player_id
    if player_id is None:
        return 0
    return Record.objects.filter(player_id=player_id).aggregate(n=Sum("rounds"))["n"] or 0


def _erased(request: HttpRequest, notice: str) -> HttpResponse:
    messages.success(request, notice)
    return see_other(address("records:records"))
