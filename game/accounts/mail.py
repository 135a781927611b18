"""Hand a message to the mail server, and log a failure without the address."""

import logging
from concurrent.futures import ThreadPoolExecutor
from smtplib import SMTPException, SMTPRecipientsRefused, SMTPResponseException

from django.core.mail import EmailMessage

logger = logging.getLogger(__name__)
outbox = ThreadPoolExecutor(2, "mail")


def send(message: EmailMessage) -> bool:
    """Whether the mail server took it."""
    try:
        message.send()
    except (OSError, ValueError) as error:
        logger.error("Mail could not be sent: %s %s", type(error).__name__, _cause(error))
        return False
    return True


def send_unseen(message: EmailMessage) -> None:
    """Neither a failure nor the time that it takes shows that there was anyone to write to."""
    outbox.submit(send, message)


def _cause(error: Exception) -> str:
    """A mail server's own words quote the address, so only its code is given."""
    if isinstance(error, SMTPResponseException):
        return str(error.smtp_code)
    if isinstance(error, SMTPRecipientsRefused):
        return " ".join(str(code) for code, _ in error.recipients.values())
    if isinstance(error, OSError) and not isinstance(error, SMTPException):
        return error.strerror or ""
    return ""
