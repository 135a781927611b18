"""Put the worker that the tests run in into the states of a busy site."""

from contextlib import contextmanager
from threading import Semaphore
from time import sleep
from unittest.mock import patch

import pytest

from game.advice import heavy_work, solution_cache


def until(condition):
    for _ in range(6000):
        if condition():
            return
        sleep(0.01)
    pytest.fail("it never happened")


def another_worker():
    until(solution_cache.helper_is_idle)
    solution_cache.solution_for.cache_clear()
    solution_cache.indices_for.cache_clear()


@contextmanager
def places_left(count=0):
    with patch.object(heavy_work, "_places", Semaphore(count)):
        yield
