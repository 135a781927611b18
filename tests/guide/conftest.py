import pytest

from guide import pages
from guide.shelf import Shelf


@pytest.fixture
def empty_shelf(monkeypatch):
    monkeypatch.setattr(pages, "_shelf", Shelf())
