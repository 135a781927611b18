import pytest


@pytest.fixture(autouse=True)
def _whole_site(db, settings):
    """With mail, so that its pages are there, and no limit that would answer in a page's place."""
    settings.SENDS_MAIL = True
    settings.SOLVES_PER_MINUTE = 0
    settings.TRUSTED_PROXIES = 1
