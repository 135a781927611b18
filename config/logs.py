"""The log says what went wrong and where, and never with what data."""

import logging
import re
import traceback

from django import db
from django.template import TemplateDoesNotExist, TemplateSyntaxError

from config.database import OUTAGES

# Any other message may quote a value: a shoe, a phrase, a row. These quote only names.
QUOTABLE = (
    *OUTAGES,
    db.IntegrityError,
    AttributeError,
    ImportError,
    NameError,
    OSError,
    TemplateDoesNotExist,
    TemplateSyntaxError,
)

# The keys in mailed links, and a query with all that follows it.
_PRIVATE = re.compile(r"(/reset/key/|/confirm-email/)\S+|(\?)\S.*")


class Discreet(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        message = _PRIVATE.sub(r"\1\2…", record.getMessage())
        if record.name == "gunicorn.error":
            # It quotes the request line or header that it could not read.
            message = re.sub(r"(?s)b?['\"].*", "…", message)
        line = f"{self.formatTime(record)} {record.levelname} {record.name}: {message}"
        error = record.exc_info and record.exc_info[1]
        if not error or record.name.startswith("django.security"):
            return line
        if isinstance(error, OUTAGES):
            return f"{line} ({_described(error)})"
        return "\n".join([line, *_tracebacks(error)])


def first_line(error: BaseException) -> str:
    """PostgreSQL's DETAIL, which can quote a row, starts on the second."""
    return " ".join(str(error).partition("\n")[0].split())


def _tracebacks(error: BaseException | None) -> list[str]:
    chain: list[BaseException] = []
    while error and error not in chain:
        chain.append(error)
        error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    return [
        "Traceback (most recent call last):\n"
        + "".join(traceback.format_tb(each.__traceback__))
        + _described(each)
        for each in reversed(chain)
    ]


def _described(error: BaseException) -> str:
    name = type(error).__name__
    return f"{name}: {first_line(error)}" if isinstance(error, QUOTABLE) else name
