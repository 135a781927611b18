"""What this site adds to allauth's views."""

from functools import wraps
from typing import Any

from allauth.account import views as allauth
from allauth.account.utils import get_next_redirect_url
from django.conf import settings
from django.db import IntegrityError, transaction
from django.forms import Form
from django.http import Http404, HttpRequest, HttpResponse
from django.middleware.csrf import rotate_token
from django.shortcuts import render

from game.accounts import limits, signed_out
from game.accounts.adapter import Adapter
from game.accounts.models import User
from game.responses import View, address, see_other, with_form


def with_mail(view: View) -> View:
    @wraps(view)
    def answer(request: HttpRequest, **path: str) -> HttpResponse:
        if not settings.SENDS_MAIL:
            return render(request, "account/no_mail.html", status=404)
        return view(request, **path)

    return answer


class SignIn(allauth.LoginView):  # type: ignore[misc]
    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return {
            **super().get_context_data(**kwargs),
            "guest_url": self.passthrough_next_url(address("account_guest")),
            "sends_mail": settings.SENDS_MAIL,
            "was_signed_out": signed_out.was_signed_out(self.request),
        }


class SignUp(allauth.SignupView):  # type: ignore[misc]
    def form_valid(self, form: Form) -> Any:
        try:
            limits.take(limits.on_sign_ups(self.request))
            return super().form_valid(form)
        except limits.TooManyError as refusal:
            form.add_error(None, refusal)
        except IntegrityError:
            if not User.objects.named(form.cleaned_data["username"]):
                raise
            form.add_error("username", Adapter().validation_error("username_taken"))
        return self.form_invalid(form)


class StaysSignedIn:
    """allauth would sign a visitor out just for opening a link that is for another account."""

    def logout(self) -> None:
        pass


class ConfirmEmail(StaysSignedIn, allauth.ConfirmEmailView):  # type: ignore[misc]
    def post(self, *args: Any, **kwargs: Any) -> Any:
        try:
            with transaction.atomic():
                return super().post(*args, **kwargs)
        except (Http404, IntegrityError):
            return self.get(*args, **kwargs)


class SetPassword(StaysSignedIn, allauth.PasswordResetFromKeyView):  # type: ignore[misc]
    def form_valid(self, form: Form) -> Any:
        own = self.request.user == self.reset_user
        response = super().form_valid(form)
        if own:
            Adapter().logout(self.request)
        return response


@with_form
def carry_on_as_guest(request: HttpRequest) -> HttpResponse:
    if request.method == "POST" and signed_out.was_signed_out(request):
        signed_out.by_choice(request)
        rotate_token(request)  # So that no form from the account's time acts on the guest.
    wanted = get_next_redirect_url(request)
    # An account's own pages would only lead a guest back to the sign-in page.
    for_guests = wanted and not wanted.startswith(address("accounts:account"))
    return see_other(wanted if for_guests else address("table:play"))
