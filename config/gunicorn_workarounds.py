"""Where stock gunicorn lets users down. Each has a test in tests/hosting that fails without it."""

import ctypes
import errno
import os
import signal
import sys
import time
from collections.abc import Iterable
from io import BytesIO
from typing import Any
from wsgiref.types import WSGIApplication

from gunicorn.http import message
from gunicorn.http.parser import Parser
from gunicorn.http.unreader import SocketUnreader
from gunicorn.workers.gthread import TConn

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

    # It waits for ever on a client that has gone quiet, and its `timeout` does not apply.
    _limit_reading()

    # It gives a client two seconds to hang up, on the one thread that takes in all requests.
    close = TConn.close
    TConn.close = lambda link, graceful=False: (
        worker.tpool.submit(close, link, graceful) if graceful else close(link)
    )


def with_whole_bodies(application: WSGIApplication) -> WSGIApplication:
    """It starts the site before the body has come, and hands on one cut short as if whole."""

    def answer(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        length = int(environ.get("CONTENT_LENGTH") or 0)
        if length <= sizes.LARGEST_BODY:  # The site refuses a larger one unread.
            body = environ["wsgi.input"].read(length)
            if len(body) < length:
                raise _lost_line()
            environ["wsgi.input"] = BytesIO(body)
        return application(environ, start_response)

    return answer


def _limit_reading() -> None:
    parse, receive = Parser.__next__, SocketUnreader.chunk

    def next_request(parser: Any) -> Any:
        parser.unreader.deadline = time.monotonic() + sizes.SECONDS_TO_ARRIVE
        return parse(parser)

    def chunk(unreader: Any, size: int | None = None) -> Any:
        # Once the time is up, it may still take what is already here.
        unreader.sock.settimeout(max(unreader.deadline - time.monotonic(), 1e-6))
        try:
            return receive(unreader, size)
        except TimeoutError:
            raise _lost_line() from None
        finally:
            unreader.sock.settimeout(sizes.SECONDS_TO_READ)

    Parser.__next__, SocketUnreader.chunk = next_request, chunk


def _lost_line() -> OSError:
    """On this error gunicorn closes the connection, and logs nothing."""
    return OSError(errno.ECONNRESET, "The request did not arrive whole.")


def _stop(*_: Any) -> None:
    signal.raise_signal(signal.SIGTERM)
