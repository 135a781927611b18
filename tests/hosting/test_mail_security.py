"""STARTTLS and SMTPS, against a real server on loopback that insists on a password."""

import ssl

import pytest
from aiosmtpd.smtp import AuthResult
from django.core.mail import EmailMessage, get_connection

from config import environment
from game.accounts import adapter
from tests.accounts.post import ADDRESS, SITE, mail_server
from tests.hosting.certificate import certificate

pytestmark = pytest.mark.filterwarnings("ignore:.*(login_data|Requiring AUTH)")


def check(server, session, envelope, mechanism, given):
    return AuthResult(success=tuple(given) == (b"me@example.org", b"p/w$("), handled=False)


@pytest.mark.parametrize("scheme", ["smtp+starttls", "smtps"])
@pytest.mark.parametrize(
    ("trusted", "password", "logged"),
    [(True, "p%2Fw$(", ""), (True, "wrong", "535"), (False, "p%2Fw$(", "certificate verify")],
)
def test_mail_goes_only_to_a_trusted_server(
    program, tmp_path, monkeypatch, caplog, scheme, trusted, password, logged
):
    chain, key = certificate(program, tmp_path)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(chain, key)
    if trusted:
        monkeypatch.setenv("SSL_CERT_FILE", str(chain))
    security = {"tls_context": context, "require_starttls": True}
    if scheme == "smtps":
        security = {"ssl_context": context, "auth_require_tls": False}
    with mail_server(authenticator=check, auth_required=True, **security) as inbox:
        url = f"{scheme}://me%40example.org:{password}@localhost:{inbox.port}"
        monkeypatch.setenv("UPCARD_MAIL_URL", url)
        backend = get_connection("django.core.mail.backends.smtp.EmailBackend")
        at = environment.mail_server(SITE)
        backend.host, backend.port, backend.username, backend.password = at[:4]
        backend.use_tls, backend.use_ssl = at.starttls, at.tls
        sent = adapter.send_mail(EmailMessage("Hello", "Hello", to=[ADDRESS], connection=backend))
    assert (sent, len(inbox)) == (not logged, not logged)
    assert logged in "".join(
        each.message for each in caplog.records if each.name == adapter.__name__
    )
