from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.cache import caches

from game.advice import helper
from tests.advice.workers import another_worker


@pytest.fixture
def solved(monkeypatch):
    """The rule sets that the helper is given, on a site that starts with none solved."""
    given = []

    def submit(solve, rules):
        given.append(rules)
        return thread.submit(lambda: solve(rules).to_bytes())

    another_worker()
    caches["solver"].clear()
    monkeypatch.setattr(helper, "submit", submit)
    with ThreadPoolExecutor(1) as thread:
        yield given
