"""allauth's pages at their usual paths, less those for features that this site does not have."""

from allauth.account import views as allauth
from django.urls import path, re_path
from django.views.generic import RedirectView

from game.accounts.views import ConfirmEmail, SignIn, SignUp, private, with_mail

urlpatterns = [
    path("signup/", private(SignUp.as_view()), name="account_signup"),
    path("login/", private(SignIn.as_view()), name="account_login"),
    path("logout/", private(allauth.logout), name="account_logout"),
    path("password/change/", private(allauth.password_change), name="account_change_password"),
    path("email/", with_mail(allauth.email), name="account_email"),
    re_path(
        r"^confirm-email/(?P<key>[-:\w]+)/$",
        with_mail(ConfirmEmail.as_view()),
        name="account_confirm_email",
    ),
    path("password/reset/", with_mail(allauth.password_reset), name="account_reset_password"),
    path(
        "password/reset/done/",
        with_mail(allauth.password_reset_done),
        name="account_reset_password_done",
    ),
    path(
        "password/reset/key/done/",
        RedirectView.as_view(pattern_name="account_login"),
        name="account_reset_password_from_key_done",
    ),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        with_mail(allauth.password_reset_from_key),
        name="account_reset_password_from_key",
    ),
]
