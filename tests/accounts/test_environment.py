import runpy

import pytest
from django.core.exceptions import ImproperlyConfigured

import config.settings


@pytest.fixture
def settings_from(monkeypatch):
    def read(**environment):
        for name, value in environment.items():
            monkeypatch.setenv(name, value)
        return runpy.run_path(config.settings.__file__)

    return read


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("UPCARD_DEBUG", "maybe"),
        ("UPCARD_PROXIES", "-1"),
        ("UPCARD_WRONG_PASSWORDS", "0"),
        ("UPCARD_SIGN_UPS_PER_HOUR", "ten\nor so"),
        pytest.param("UPCARD_SOLVES_PER_MINUTE", "9" * 10_000, id="huge"),
        ("UPCARD_URL", "cards.example.org"),
        ("UPCARD_URL", "https://example.org/cards"),
        ("UPCARD_URL", "https://example.org:port"),
        ("UPCARD_URL", "https://["),
        ("UPCARD_URL", "https://é..example"),
        ("UPCARD_MAIL_URL", "mail.example.org"),
        ("UPCARD_MAIL_URL", "smtp://me:hunter2/@mail.example.org"),
        ("UPCARD_MAIL_URL", "smtp://me:hunter2@mail.example.org"),
        ("UPCARD_MAIL_FROM", "Upcard"),
        ("DATABASE_URL", "nonsense"),
        ("DATABASE_URL", "mysql://me:hunter2@localhost/upcard"),
        ("DATABASE_URL", "postgres://me:hunter2/@localhost/upcard"),
    ],
)
def test_a_wrong_value_is_named_in_one_line_without_secrets(settings_from, name, value):
    with pytest.raises(ImproperlyConfigured, match=rf"\A{name} [^\n]{{10,200}}\Z") as refusal:
        settings_from(**{name: value})
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize("url", ["https://cards.example.org", " HTTPS://Cards.Example.org:443/ "])
def test_the_site_url_is_spelt_as_browsers_send_it(settings_from, url):
    read = settings_from(UPCARD_URL=url)
    assert read["CSRF_TRUSTED_ORIGINS"] == ["https://cards.example.org"]
    assert read["SESSION_COOKIE_SECURE"]


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("smtp://localhost", ("localhost", 25, "", "", False, False)),
        ("smtp+starttls://a%40b.org:p%2Fw@mail", ("mail", 587, "a@b.org", "p/w", True, False)),
        ("smtps://me:pw@mail:2465", ("mail", 2465, "me", "pw", False, True)),
    ],
)
def test_one_address_describes_the_mail_server(settings_from, url, expected):
    read = settings_from(UPCARD_URL="https://cards.example.org", UPCARD_MAIL_URL=url)
    names = ("HOST", "PORT", "HOST_USER", "HOST_PASSWORD", "USE_TLS", "USE_SSL")
    assert tuple(read[f"EMAIL_{name}"] for name in names) == expected
    assert read["SENDS_MAIL"]
