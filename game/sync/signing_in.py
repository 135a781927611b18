"""A new key, the account's name in the session and the guest's things: all in one transaction."""

from typing import Any, cast

from allauth.core.exceptions import ImmediateHttpResponse
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from game.accounts import adapter
from game.accounts.models import User
from game.accounts.sessions import PLAYER_KEY, SEAT_KEY, SessionStore
from game.seat.seat import Seat
from game.seat.storage import SET_ASIDE, account_seated, look
from game.sync.merging import merge


class Adapter(adapter.Adapter):
    def login(self, request: HttpRequest, user: User) -> None:
        with cast(SessionStore, request.session).locked():
            # Deleted while its password was being checked, it must not take the guest with it.
            if not User.objects.select_for_update(no_key=True).filter(pk=user.pk).exists():
                messages.error(request, "That account has just been deleted.")
                raise ImmediateHttpResponse(redirect("account_login"))
            super().login(request, user)

    def post_login(self, request: HttpRequest, user: User, **kwargs: Any) -> HttpResponse:
        response: HttpResponse = super().post_login(request, user, **kwargs)
        if look(request).waiting:
            return redirect("choose")
        said = "Your account is ready" if kwargs["signup"] else "Welcome back"
        messages.success(request, f"{said}, {user.username}.")
        return response


def bring_guest_in(request: HttpRequest, user: User, **signal: Any) -> None:
    """Taken out of the locked session, a guest's things can be brought in only once."""
    session = cast(SessionStore, request.session)
    with session.locked(), account_seated(user.pk) as account:
        guest = Seat(session.pop(SEAT_KEY, None), session.pop(PLAYER_KEY, None))
        merge(guest, account)
    if guest.found_unreadable or account.found_unreadable:
        messages.warning(request, SET_ASIDE, fail_silently=True)
