"""Where stock gunicorn lets users down. Each has a test in tests/hosting that fails without it."""

import ctypes
import os
import signal
import sys
from typing import Any

from gunicorn.http import message

from config import sizes

_PR_SET_PDEATHSIG = 1
_UNDER_NOHUP = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN


def in_master() -> None:
    # Its setting stops at 8,190 bytes, and a whole shoe typed with suit symbols is longer.
    message.MAX_REQUEST_LINE = sizes.LONGEST_ADDRESS

    # It takes a closed terminal for an order to reload, and would run on unseen.
    signal.signal(signal.SIGHUP, signal.SIG_IGN if _UNDER_NOHUP else _stop)


def in_worker(worker: Any) -> None:
    # It would die with the terminal, in the middle of a request, even under nohup.
    signal.signal(signal.SIGHUP, signal.SIG_IGN)

    # On Ctrl+C it waits for a browser's idle connections until it is killed, as if out of memory.
    for stop in (signal.SIGINT, signal.SIGQUIT):
        signal.signal(stop, lambda *_: os._exit(0))

    # It outlives a killed master and holds the port, so that a prompt restart is refused.
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, int(signal.SIGKILL))


def _stop(*_: Any) -> None:
    signal.raise_signal(signal.SIGTERM)
