"""Heavy work goes through one gate in each worker, a job at a time, first come first served.

    with gate.turn():
        ...

A request that has been let in stays in until its view has answered, so a page of ten solves
queues once. How long it waits is set by `visit`. Work outside a request waits as long as it takes.
"""

import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from typing import TypeVar

from django import db
from django.db import connection

from game.advice import lanes
from game.advice.limits import SolverBusyError

RETRY_SECONDS = 1
MOST_OWED = 2

_Part = TypeVar("_Part")


class GateBusyError(SolverBusyError):
    def __init__(self) -> None:
        Exception.__init__(self, "The site is busy working things out. Try again in a moment.")
        self.wait = RETRY_SECONDS


class _Thread(threading.local):
    visiting = False
    patience: float | None = None
    inside = False
    refused = False


_thread = _Thread()
_changing = threading.Lock()
_line: deque[threading.Event] = deque()  # The first is inside.
_owed: set[str] = set()


@contextmanager
def visit(patience: float) -> Iterator[None]:
    """Around one request, which waits so many seconds before it gets `GateBusyError`."""
    _thread.visiting, _thread.patience = True, patience
    try:
        yield
    finally:
        _thread.visiting, _thread.patience, _thread.refused = False, None, False
        _leave()


def turn_if(heavy: object) -> AbstractContextManager[None]:
    return turn() if heavy else nullcontext()


def may_wait() -> bool:
    """Not inside a transaction, whose locks others would have to wait for too."""
    return _thread.patience != 0 and not connection.in_atomic_block


@contextmanager
def turn() -> Iterator[None]:
    """Raises `GateBusyError` if the turn does not come in time."""
    if _thread.inside:
        yield
        return
    # One wait a request. And a template's `if` swallows an error, so the next use must fail too.
    if _thread.refused:
        raise GateBusyError
    patient = may_wait() and (lanes.room_aside() or not _thread.visiting)
    _enter(_thread.patience if patient else 0)
    try:
        yield
    finally:
        if not _thread.visiting:
            _leave()


def give_way(patience: float) -> bool:
    """Between the parts of a long job: go to the back of the line. False if that took too long."""
    if not _thread.inside or len(_line) == 1 or connection.in_atomic_block:
        return True
    _leave()
    with suppress(GateBusyError):
        _enter(max(patience, 0) if may_wait() and lanes.room_aside() else 0)
    return _thread.inside


def catch_up(name: str, job: Callable[[], object]) -> None:
    """Do in the background what a request that never waits has gone without, for the next one."""

    def run() -> None:
        try:
            with suppress(SolverBusyError, db.Error):  # It will be asked for again.
                job()
        finally:
            connection.close()
            _owed.discard(name)

    with _changing:
        if _thread.patience == 0 and name not in _owed and len(_owed) < MOST_OWED:
            _owed.add(name)
            threading.Thread(target=run, name="catch-up", daemon=True).start()


def in_turns(parts: Iterator[_Part]) -> Iterator[_Part]:
    """For a streamed answer. Each part is made in a turn, and a slow reader holds nothing up."""
    if not lanes.room_aside():
        raise GateBusyError
    return _streamed(parts)


def _streamed(parts: Iterator[_Part]) -> Iterator[_Part]:
    while True:
        with lanes.lane(), turn():
            part = next(parts, None)
        if part is None:
            return
        with lanes.aside():
            yield part


def _enter(patience: float | None) -> None:
    called = threading.Event()
    with _changing:
        _line.append(called)
        _line[0].set()
    if not called.is_set() and patience != 0:
        with lanes.aside():
            called.wait(patience)
    with _changing:
        if not called.is_set():
            _line.remove(called)
            _thread.refused = _thread.visiting
            raise GateBusyError
    _thread.inside = True


def _leave() -> None:
    if _thread.inside:
        _thread.inside = False
        with _changing:
            _line.popleft()
            if _line:
                _line[0].set()
