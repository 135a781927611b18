"""What this site adds to allauth's views."""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any

from allauth.account import views as allauth
from allauth.account.utils import perform_login
from django.conf import settings
from django.contrib.auth import authenticate
from django.db import IntegrityError, transaction
from django.forms import Form
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from game.accounts import limits
from game.accounts.adapter import Adapter
from game.accounts.models import User

View = Callable[..., HttpResponse]

SENT_TWICE_WITHIN = timedelta(minutes=1)


def private(view: View) -> View:
    """Never cached, and with status 429 when a limit refused its form."""

    @never_cache
    @wraps(view)
    def answer(request: HttpRequest, **path: str) -> HttpResponse:
        response = view(request, **path)
        form = (getattr(response, "context_data", None) or {}).get("form")
        for errors in form.errors.as_data().values() if form else ():
            for error in errors:
                if isinstance(error, limits.TooManyError):
                    response.status_code, response["Retry-After"] = 429, error.seconds
        return response

    return answer


def with_mail(view: View) -> View:
    @wraps(view)
    def answer(request: HttpRequest, **path: str) -> HttpResponse:
        if not settings.SENDS_MAIL:
            return render(request, "account/no_mail.html", status=404)
        return view(request, **path)

    return private(answer)


class SignIn(allauth.LoginView):  # type: ignore[misc]
    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return {**super().get_context_data(**kwargs), "sends_mail": settings.SENDS_MAIL}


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

    def form_invalid(self, form: Form) -> Any:
        if form.has_error("username", "username_taken") and (user := self._just_made(form)):
            return perform_login(self.request, user, redirect_url=self.get_success_url())
        return super().form_invalid(form)

    def _just_made(self, form: Form) -> Any:
        """A double click shows only its second answer, by when the first has taken the name."""
        user = User.objects.named(form["username"].value().strip())
        password = form.cleaned_data.get("password1")
        if not (user and password and timezone.now() - user.date_joined < SENT_TWICE_WITHIN):
            return None
        try:
            return authenticate(self.request, username=user.username, password=password)
        except limits.TooManyError:
            return None


class ConfirmEmail(allauth.ConfirmEmailView):  # type: ignore[misc]
    def post(self, *args: Any, **kwargs: Any) -> Any:
        try:
            with transaction.atomic():
                return super().post(*args, **kwargs)
        except (Http404, IntegrityError):
            return self.get(*args, **kwargs)
