import gc
import os
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

from tests.support.browser import DESKTOP, ON_FIREFOX, launch, needs_chromium
from tests.support.server import Server, database_url
from tests.support.visitor import Visitor

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

# Playwright runs an event loop in the test's thread, which Django would take for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"

# A parsed page is thousands of objects in cycles: collecting after every 700 is most of its cost.
gc.set_threshold(100_000)

QUICK_IN_A_BROWSER = Path(__file__).parent / "browser" / "test_table.py"
CHROMIUM_ONLY = {
    "reduced_motion": "no-preference",
    "java_script_enabled": False,
    "has_touch": True,
    "service_workers": "allow",
}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        serves = "server" in item.fixturenames or item.path.parent.name in ("hosting", "sweep")
        if serves and item.path != QUICK_IN_A_BROWSER:
            item.add_marker("long")
        elif serves and not item.get_closest_marker("long"):
            item.add_marker(
                pytest.mark.xdist_group("browser")
            )  # They share a server and a browser.


@pytest.fixture(autouse=True)
def seeded_shuffles(request, monkeypatch):
    """A test gets the same shoes on every run, unless TEST_SEED differs. A real server's vary."""
    random = Random(request.node.nodeid.removesuffix("@browser") + os.environ.get("TEST_SEED", ""))
    secrets = SimpleNamespace(token_hex=lambda size: random.randbytes(size).hex())
    monkeypatch.setattr("game.engine.shoe.secrets", secrets)
    monkeypatch.setattr("game.friends.challenges.making.SystemRandom", lambda: random)


@pytest.fixture
def visitor(db):
    return Visitor()


@pytest.fixture(scope="session")
def shared_server(django_db_setup):
    if os.name == "nt":
        pytest.skip("gunicorn does not run on Windows")
    with Server(first="", DATABASE_URL=database_url()) as running:
        yield running


@pytest.fixture
def server(shared_server, transactional_db):
    """Real gunicorn with two workers, on the test database."""
    return shared_server


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def new_page(browser, server):
    """Opens a page in a browser profile of its own. A script error or CSP report fails the test."""
    profiles, complaints = [], []

    def open_page(**options):
        options = {
            "viewport": DESKTOP,
            "reduced_motion": "reduce",
            "service_workers": "block",
        } | options
        for option, setting in CHROMIUM_ONLY.items():
            if options.get(option) == setting:
                needs_chromium(f"take {option}={setting}")
        if ON_FIREFOX:
            # Debian's cannot be told these, and has reduced motion from its start.
            options = {
                key: options[key] for key in options.keys() - {"reduced_motion", "color_scheme"}
            }
        profiles.append(browser.new_context(base_url=server.url, **options))
        page = profiles[-1].new_page()
        page.on("pageerror", lambda error: complaints.append(str(error)))
        page.on(
            "console",
            lambda line: "Content Security Policy" in line.text and complaints.append(line.text),
        )
        return page

    yield open_page
    for profile in profiles:
        profile.close()
    assert complaints == []


@pytest.fixture
def page(new_page):
    return new_page()
