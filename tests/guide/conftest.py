import pytest
from django.core.cache import caches


@pytest.fixture
def empty_cache():
    caches["pages"].clear()
    yield
    caches["pages"].clear()  # It may hold pages that the test faked.
