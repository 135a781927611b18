"""Keep heavy work from holding up play: only half of a worker's threads may do it or wait for it.

Never ask for it inside a transaction, whose locks others would have to wait for too.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import BoundedSemaphore, RLock, local

from django.conf import settings
from django.http import HttpRequest

from game.accounts import limits

_places = BoundedSemaphore(settings.THREADS // 2)
_thread = local()
# With two such jobs running, a move would wait twice as long for Python.
one_at_a_time = RLock()


class BusyError(Exception):
    """Ask again after `wait` seconds."""

    def __init__(self, text: str = "The site is busy working things out.", wait: int = 1) -> None:
        super().__init__(f"{text} Try again in {f'{wait} seconds' if wait > 1 else 'a moment'}.")
        self.wait = wait


class AllowanceError(BusyError):
    """This client has had its share of the solver."""


def charge(request: HttpRequest | None, solves: float = 1) -> None:
    """Take the time of so many rule sets from the client's allowance, or refuse."""
    if request is None or not settings.SOLVES_PER_MINUTE:
        return
    try:
        limits.take(limits.on_solving(request, min(solves, settings.SOLVES_PER_MINUTE)))
    except limits.TooManyError as refusal:
        raise AllowanceError("That is a lot of solving in one minute.", refusal.wait) from None


@contextmanager
def place() -> Iterator[None]:
    """Raises `BusyError` if all are taken. A thread that has one keeps it for what it calls."""
    if getattr(_thread, "placed", False):
        yield
        return
    if not _places.acquire(blocking=False):
        raise BusyError
    _thread.placed = True
    try:
        yield
    finally:
        _thread.placed = False
        _places.release()


@contextmanager
def queued(only_if: object = True) -> Iterator[None]:
    if not only_if:
        yield
        return
    with place(), one_at_a_time:
        yield


def streamed(parts: Iterator[str]) -> Iterator[str]:
    """A slow reader keeps a place, and holds up no other job."""

    def stream() -> Iterator[str]:
        with place():
            yield ""
            while True:
                with one_at_a_time:
                    part = next(parts, None)
                if part is None:
                    return
                yield part

    next(begun := stream())  # So that a refusal comes before the answer has begun.
    return begun
