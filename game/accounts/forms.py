"""allauth's forms in this site's words, with every password under the limits."""

from typing import Any

from allauth.account import forms as allauth
from allauth.account.fields import PasswordField
from allauth.core import context
from django import forms
from django.conf import settings
from django.contrib.auth import authenticate

from game.accounts import limits
from game.accounts.adapter import LONGEST_ADDRESS
from game.accounts.models import User

PASSWORD_HELP = "At least 8 characters. Not only digits, not a common one, and unlike your name."
BAD_USERNAME = "A username has only letters, digits and . _ - + @, with no spaces."
ADDRESS_MISMATCH = (
    "That address and password do not match. "
    "An address signs you in only once it is confirmed, so try your username."
)
NEW_PASSWORD = {
    "password1": ("New password", PASSWORD_HELP),
    "password2": ("New password again", ""),
}


class Worded(forms.Form):
    """`words` gives each field its label and its help."""

    words: dict[str, tuple[str, str]] = {}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            field.label, field.help_text = self.words[name]
            field.error_messages["required"] = "Fill this in."
            field.widget.attrs.pop("placeholder", None)
            if name in ("login", "username"):
                field.widget.attrs |= {"autocapitalize": "none", "spellcheck": "false"}


def own_password(user: User, password: str) -> str:
    if authenticate(context.request, username=user.username, password=password) != user:
        raise forms.ValidationError("That is not your password.")
    return password


class SignInForm(Worded, allauth.LoginForm):  # type: ignore[misc]
    words = {"login": ("Username or e-mail address", ""), "password": ("Password", "")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        usual = self.fields["login"]
        self.fields["login"] = forms.CharField(
            label=usual.label if settings.SENDS_MAIL else "Username",
            max_length=LONGEST_ADDRESS,
            widget=usual.widget,
            error_messages=usual.error_messages,
        )

    def clean(self) -> Any:
        try:
            return super().clean()
        except forms.ValidationError as error:
            if error.code == "username_password_mismatch" and "@" in self.cleaned_data["login"]:
                raise forms.ValidationError(ADDRESS_MISMATCH) from error
            raise


class SignUpForm(Worded, allauth.SignupForm):  # type: ignore[misc]
    words = {
        "username": ("Username", "Letters, digits and . _ - + @, with no spaces."),
        "email": ("E-mail (optional)", "Used only to sign in, and to reset a forgotten password."),
        "password1": ("Password", PASSWORD_HELP),
        "password2": ("Password again", ""),
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].error_messages["invalid"] = BAD_USERNAME
        if not settings.SENDS_MAIL:
            del self.fields["email"]

    def clean_username(self) -> str:
        username: str = super().clean_username()
        # Normalising can lengthen it: one ligature is three letters.
        self.fields["username"].run_validators(username)
        return username


class ChangePasswordForm(Worded, allauth.ChangePasswordForm):  # type: ignore[misc]
    words = {"oldpassword": ("Current password", "")} | NEW_PASSWORD

    def clean_oldpassword(self) -> str:
        return own_password(self.user, self.cleaned_data["oldpassword"])


class ConfirmWithPasswordForm(Worded, allauth.UserForm):  # type: ignore[misc]
    words = {"password": ("Your password", "")}

    password = PasswordField(autocomplete="current-password")

    def clean_password(self) -> str:
        return own_password(self.user, self.cleaned_data["password"])


class EmailForm(ConfirmWithPasswordForm, allauth.AddEmailForm):  # type: ignore[misc]
    """An address can reset the password, so it takes the password to set one."""

    words = {"email": ("E-mail address", "")} | ConfirmWithPasswordForm.words


class AskForResetForm(Worded, allauth.ResetPasswordForm):  # type: ignore[misc]
    words = {"email": ("E-mail address", "")}

    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"]
        limits.take(limits.on_mail(context.request, "reset", email))
        # allauth would also write to an address that was never confirmed, and may be a typo.
        self.users = list(
            User.objects.filter(
                is_active=True, emailaddress__email=email, emailaddress__verified=True
            )
        )
        return email


class ResetPasswordForm(Worded, allauth.ResetPasswordKeyForm):  # type: ignore[misc]
    words = NEW_PASSWORD
