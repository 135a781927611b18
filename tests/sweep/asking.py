"""Send any request as someone, and take back whatever it did, so that the next finds them as is."""

from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from urllib.parse import urlencode

from django.core.signals import request_finished, request_started
from django.db import close_old_connections, transaction
from django.test import RequestFactory

from config.wsgi import application

FORM = "application/x-www-form-urlencoded"


@dataclass(frozen=True)
class Ask:
    path: str
    fields: dict = field(default_factory=dict)
    method: str = "GET"
    headers: dict = field(default_factory=dict)
    cookies: dict = field(default_factory=dict)

    def but(self, **changes):
        """With more fields, headers or cookies, or with another path or method."""
        for name in changes.keys() & {"fields", "headers", "cookies"}:
            changes[name] = getattr(self, name) | changes[name]
        return replace(self, **changes)


@contextmanager
def taken_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


class Asker:
    """Keeps the cookies that the visitor had. A response has its whole `body`, streamed or not."""

    def __init__(self, visitor):
        self.cookies = {name: c.value for name, c in visitor.client.cookies.items() if c.value}

    def __call__(self, ask):
        with taken_back():
            return self.for_good(ask)

    def for_good(self, ask):
        reading = ask.method in ("GET", "HEAD")
        fields, cookies = ask.fields, self.cookies | ask.cookies
        if not reading:
            fields = {"csrfmiddlewaretoken": self.cookies.get("csrftoken", "")} | fields
        text = urlencode(fields, doseq=True)
        headers = {"Cookie": "; ".join(map("=".join, cookies.items()))} | ask.headers
        if ask.method not in ("GET", "HEAD", "POST"):
            headers.setdefault("X-CSRFToken", fields["csrfmiddlewaretoken"])
        content_type = headers.pop("Content-Type", "" if reading else FORM)
        return _Server().generic(
            ask.method,
            ask.path,
            "" if reading else text,
            headers=headers,
            QUERY_STRING=text if reading else "",
            CONTENT_TYPE=content_type,
        )


class _Server(RequestFactory):
    """Calls the application as a server does. Django's test client would go round its front."""

    def request(self, **environ):
        signals = (request_started, request_finished)
        for signal in signals:
            signal.disconnect(close_old_connections)
        try:
            with closing(application(self._base_environ(**environ), lambda *_: None)) as response:
                response.body = response.getvalue()
                return response
        finally:
            for signal in signals:
                signal.connect(close_old_connections)
