from concurrent.futures import ThreadPoolExecutor

import pytest

from game.accounts import adapter
from tests.accounts.post import SITE, mail_server


class PromptOutbox(ThreadPoolExecutor):
    """So that a test need not wait for a message that may never come."""

    def submit(self, *job):
        super().submit(*job).result()


@pytest.fixture
def inbox(db, settings, monkeypatch):
    with mail_server() as inbox, PromptOutbox() as outbox:
        monkeypatch.setattr(adapter, "outbox", outbox)
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", inbox.port
        settings.SENDS_MAIL, settings.SITE_URL = True, SITE
        yield inbox
