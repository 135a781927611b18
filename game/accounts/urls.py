"""allauth's pages at their usual paths, less those for features that this site does not have."""

from allauth.account import views as allauth
from django.urls import path, re_path
from django.views.generic import RedirectView

from game.accounts import views
from game.accounts.once import once
from game.accounts.signed_out import way_back_in
from game.accounts.views import with_mail
from game.responses import View, private


def for_members(view: View) -> View:
    return once(private(view))


def for_anyone(view: View) -> View:
    return way_back_in(once(private(view)))


urlpatterns = [
    path("signup/", for_anyone(views.SignUp.as_view()), name="account_signup"),
    path("login/", for_anyone(views.SignIn.as_view()), name="account_login"),
    path("guest/", for_anyone(views.carry_on_as_guest), name="account_guest"),
    path("logout/", for_members(allauth.logout), name="account_logout"),
    path("password/change/", for_members(allauth.password_change), name="account_change_password"),
    path("email/", for_members(with_mail(allauth.email)), name="account_email"),
    re_path(
        r"^confirm-email/(?P<key>[-:\w]+)/$",
        for_anyone(with_mail(views.ConfirmEmail.as_view())),
        name="account_confirm_email",
    ),
    path(
        "password/reset/",
        for_anyone(with_mail(allauth.password_reset)),
        name="account_reset_password",
    ),
    path(
        "password/reset/done/",
        for_anyone(with_mail(allauth.password_reset_done)),
        name="account_reset_password_done",
    ),
    path(
        "password/reset/key/done/",
        RedirectView.as_view(pattern_name="account_login"),
        name="account_reset_password_from_key_done",
    ),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        for_anyone(with_mail(views.SetPassword.as_view())),
        name="account_reset_password_from_key",
    ),
]
