import pytest

from guide import pages
from guide.page_cache import PageCache


@pytest.fixture
def empty_cache(monkeypatch):
    monkeypatch.setattr(pages, "_cache", PageCache())
