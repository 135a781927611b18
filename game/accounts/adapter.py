"""Where allauth is fitted to this site: its words, its mail and its links."""

import logging
from concurrent.futures import ThreadPoolExecutor
from smtplib import SMTPException, SMTPRecipientsRefused, SMTPResponseException
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.contrib import messages
from django.core.mail import EmailMessage
from django.core.validators import MaxLengthValidator
from django.http import HttpRequest
from django.middleware.csrf import rotate_token
from django.urls import reverse
from django.utils.http import MAX_URL_LENGTH, url_has_allowed_host_and_scheme

from game.accounts import limits, signed_out
from game.accounts.models import User

NOTICES = {
    "logged_out": "You are signed out, and nothing of your account is left in this browser.",
    "password_changed": "Your password is changed, and every other device is signed out.",
    "email_confirmed": "{email} is confirmed.",
    "email_confirmation_failed": "{email} already belongs to another account.",
    "email_deleted": "{email} is removed.",
    "cannot_delete_primary_email": "Cancel the change of address before removing {email}.",
}
NOT_SENT = "The message could not be sent just now. Please try again later."
LONGEST_ADDRESS = 254

logger = logging.getLogger(__name__)
outbox = ThreadPoolExecutor(2, "mail")


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_password_mismatch": "That username and password do not match.",
        "username_taken": "That username is taken. Choose another.",
        "duplicate_email": "Your account already has that address.",
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        username = User.normalize_username(username)
        super().clean_username(username, shallow=True)
        if not shallow and User.objects.named(username):
            raise self.validation_error("username_taken")
        return username

    def clean_email(self, email: str) -> str:
        MaxLengthValidator(LONGEST_ADDRESS)(email)
        return email

    def logout(self, request: HttpRequest) -> None:
        super().logout(request)
        rotate_token(request)
        signed_out.by_choice(request)

    def is_ajax(self, request: HttpRequest) -> bool:
        return False

    def is_safe_url(self, url: str) -> bool:
        """Only a path on this site. Anything else would be taken for the name of a view."""
        short = len(url.encode()) * 3 < MAX_URL_LENGTH
        return short and url.startswith("/") and url_has_allowed_host_and_scheme(url, None)

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("accounts:account")

    def add_message(
        self,
        request: HttpRequest,
        level: int,
        message_template: str = "",
        message_context: dict[str, Any] | None = None,
        **kwargs: Any,
    ) -> None:
        name = message_template.removeprefix("account/messages/").removesuffix(".txt")
        if name in NOTICES:
            messages.add_message(request, level, NOTICES[name].format_map(message_context or {}))

    # Links in mail start with the operator's address for the site, never with the Host header.

    def get_reset_password_from_key_url(self, key: str) -> str:
        path = reverse("account_reset_password_from_key", args=key.split("-", 1))
        return settings.SITE_URL + path

    def get_email_confirmation_url(self, request: HttpRequest, emailconfirmation: Any) -> str:
        return settings.SITE_URL + reverse("account_confirm_email", args=[emailconfirmation.key])

    def send_confirmation_mail(
        self, request: HttpRequest, emailconfirmation: Any, signup: bool
    ) -> None:
        address = emailconfirmation.email_address
        try:
            limits.take(limits.on_mail(request, "confirm", address.email))
        except limits.TooManyError as refusal:
            messages.error(request, refusal.message)
            return
        link = self.get_email_confirmation_url(request, emailconfirmation)
        context = {"username": address.user.username, "link": link}
        if send_mail(self.render_mail("account/email/email_confirmation", address.email, context)):
            messages.info(request, f"A link to confirm {address.email} is on its way there.")
        else:
            messages.error(request, NOT_SENT)

    def send_password_reset_mail(self, user: User, email: str, context: dict[str, Any]) -> None:
        send_unseen(self.render_mail("account/email/password_reset_key", email, context))


def send_mail(message: EmailMessage) -> bool:
    """Whether the mail server took it."""
    try:
        message.send()
    except (OSError, ValueError) as error:
        logger.error("Mail could not be sent: %s %s", type(error).__name__, _cause(error))
        return False
    return True


def send_unseen(message: EmailMessage) -> None:
    """Neither a failure nor the time that it takes shows that there was anyone to write to."""
    outbox.submit(send_mail, message)


def _cause(error: Exception) -> str:
    """A mail server's own words quote the address, so only its code is given."""
    if isinstance(error, SMTPResponseException):
        return str(error.smtp_code)
    if isinstance(error, SMTPRecipientsRefused):
        return " ".join(str(code) for code, _ in error.recipients.values())
    if isinstance(error, OSError) and not isinstance(error, SMTPException):
        return error.strerror or ""
    return ""
