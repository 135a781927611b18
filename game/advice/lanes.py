"""A worker has many threads, but only a few lanes in which to run requests.

A lane is a database connection. A thread that only waits gives its lane up, so waiters cost
neither a connection nor anyone else's turn. Only `upcard` opens the lanes: under runserver or a
test client, every thread has a connection of its own.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from queue import LifoQueue

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper

LANES = 5  # One for heavy work, and four that are always left for play.
MOST_ASIDE = 40
THREADS = LANES + MOST_ASIDE

_opened = threading.Event()
_free: LifoQueue[BaseDatabaseWrapper] = LifoQueue()
_thread = threading.local()
_aside: set[int] = set()


def open_lanes() -> None:
    for _ in range(LANES):
        connection = connections.create_connection(DEFAULT_DB_ALIAS)
        connection.inc_thread_sharing()
        _free.put(connection)
    _opened.set()


@contextmanager
def lane() -> Iterator[None]:
    if _opened.is_set():
        _take()
    try:
        yield
    finally:
        _give_up()


def room_aside() -> bool:
    """Whether one more thread can stand aside and still leave a thread for every lane."""
    return len(_aside) < MOST_ASIDE


@contextmanager
def aside() -> Iterator[None]:
    """For a wait outside any transaction. The block must not use the database."""
    _aside.add(thread := threading.get_ident())
    had_lane = _give_up()
    try:
        yield
    finally:
        _aside.discard(thread)
        if had_lane:
            _take()


def _take() -> None:
    connections[DEFAULT_DB_ALIAS] = _thread.lane = _free.get()


def _give_up() -> bool:
    if connection := vars(_thread).pop("lane", None):
        del connections[DEFAULT_DB_ALIAS]
        _free.put(connection)
    return connection is not None
