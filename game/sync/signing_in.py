"""A new key, the account's name in the session and the guest's things: all in one transaction."""

from typing import Any, cast

from allauth.core.exceptions import ImmediateHttpResponse
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.text import Truncator

from game.accounts import adapter
from game.accounts.models import User
from game.accounts.sessions import PLAYER_KEY, SEAT_KEY, SessionStore
from game.seat.seat import Seat
from game.seat.storage import SET_ASIDE, account_seated, look
from game.sync.merging import merge, phrases_to_come

PHRASE_UNUSED = (
    "Your phrase “{phrase}” was for a shoe that made way for another when you signed in, "
    "so it will not be used. To add it again, press the shoe on the table."
)
LONGEST_QUOTE = 40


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
            return redirect("sync:choose")
        greeting = "Your account is ready, {name}." if kwargs["signup"] else "Welcome back, {name}."
        messages.success(request, greeting.format(name=user.username))
        return response


def bring_guest_in(request: HttpRequest, user: User, **signal: Any) -> None:
    """Taken out of the locked session, a guest's things can be brought in only once."""
    session = cast(SessionStore, request.session)
    with session.locked(), account_seated(user.pk) as account:
        guest = Seat(session.pop(SEAT_KEY, None), session.pop(PLAYER_KEY, None))
        phrases = phrases_to_come(guest, account)
        merge(guest, account)
        unused = {phrase for _, phrase in phrases - phrases_to_come(account)}
    for phrase in sorted(unused):
        quote = Truncator(phrase).chars(LONGEST_QUOTE)
        messages.warning(request, PHRASE_UNUSED.format(phrase=quote), fail_silently=True)
    if guest.found_unreadable or account.found_unreadable:
        messages.warning(request, SET_ASIDE, fail_silently=True)
