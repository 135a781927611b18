"""Each worker's helper: a process of low priority that solves, and imports no Django."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from functools import cache
from threading import Thread

from game.engine.rules import Rules
from game.solver import Solution
from game.solver.indices import Indices

Solve = Callable[[Rules], Solution | Indices]


def submit(solve: Solve, rules: Rules) -> Future[bytes]:
    try:
        return _pool().submit(_as_bytes, solve, rules)
    except BrokenExecutor:  # It has died.
        _pool.cache_clear()
        return _pool().submit(_as_bytes, solve, rules)


@cache
def _pool() -> ProcessPoolExecutor:
    # Ctrl+C ends a worker at once, and Python would print a warning as it tidied up.
    sys.warnoptions.append("ignore:resource_tracker")
    # A process that has threads cannot be forked safely.
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _begin)


def _begin() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_the_worker, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(10)


def _end_with_the_worker() -> None:
    worker = multiprocessing.parent_process()
    assert worker is not None
    worker.join()
    os._exit(0)


def _as_bytes(solve: Solve, rules: Rules) -> bytes:
    return solve(rules).to_bytes()
