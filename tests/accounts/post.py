"""A real SMTP server on loopback, and what people do with its mail."""

import re
import time
from contextlib import contextmanager
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller

from tests.accounts.people import OTHER_PASSWORD, PASSWORD, member
from tests.hosting.postgres import free_port

SITE = "http://cards.example.org"
ADDRESS = "ada@example.org"


class Inbox(list):
    """`refusing` is the step at which it turns a message away, quoting the address."""

    refusing = ""

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        if self.refusing == "RCPT":
            return f"550 <{address}> is unknown here"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if self.refusing:
            return f"451 Try {envelope.rcpt_tos[0]} later"
        self.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    def link(self):
        return re.search(rf"^{SITE}(/\S+)", self[-1].get_content(), re.MULTILINE)[1]

    def wait_for(self, messages):
        give_up = time.monotonic() + 30
        while len(self) < messages and time.monotonic() < give_up:
            time.sleep(0.02)
        assert len(self) == messages
        return self


@contextmanager
def mail_server(**options):
    inbox = Inbox()
    inbox.port = free_port()
    smtp = Controller(inbox, hostname="127.0.0.1", port=inbox.port, ready_timeout=30, **options)
    smtp.start()
    try:
        yield inbox
    finally:
        smtp.stop()


def confirmed(inbox, name="Ada"):
    return member(name, email=ADDRESS).open(inbox.link()).press("#confirm")


def ask_for_reset(visitor, address=ADDRESS):
    return visitor.open("/accounts/password/reset/").press("#ask", email=address)


def set_password(visitor, link):
    visitor.open(link)
    return visitor.press("#change", password1=OTHER_PASSWORD, password2=OTHER_PASSWORD)


def give_address(visitor, address, password=PASSWORD):
    visitor.open("/accounts/email/")
    return visitor.press("[name=action_add]", email=address, password=password)
