"""Solver time is limited for each client, across workers and instances."""

from django.conf import settings
from django.http import HttpRequest

from game.accounts import limits


class SolverBusyError(Exception):
    def __init__(self, wait: int) -> None:
        advice = "Try again in 1 second." if wait == 1 else f"Try again in {wait} seconds."
        super().__init__(f"That is a lot of solving in one minute. {advice}")
        self.wait = wait


def charge(request: HttpRequest | None, solves: float = 1) -> None:
    """Take the time of so many rule sets from the client's allowance, or refuse."""
    if request is None or not settings.SOLVES_PER_MINUTE:
        return
    try:
        limits.take(limits.on_solving(request, min(solves, settings.SOLVES_PER_MINUTE)))
    except limits.TooManyError as refusal:
        raise SolverBusyError(refusal.wait) from None
