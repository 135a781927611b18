"""Serve a site that is ready: with gunicorn, or with waitress where there is none (Windows)."""

import ctypes
import logging
import os
import signal
import socket
import sys
from importlib.util import find_spec
from typing import Any

from config import database, listening, logs, sizes

THREADS = 4
GRACE_SECONDS = 10

_PR_SET_PDEATHSIG = 1


def serve(listener: socket.socket, workers: int) -> None:
    database.watch_connections()
    run = _gunicorn if find_spec("gunicorn") else _waitress
    run(listener, workers, f"Upcard is running at {listening.url(listener)} (Ctrl+C stops it)")


def _gunicorn(listener: socket.socket, workers: int, greeting: str) -> None:
    from gunicorn.app.base import BaseApplication
    from gunicorn.http import message

    from config.wsgi import application

    def ready(arbiter: Any) -> None:
        for handler in logging.getLogger("gunicorn.error").handlers:
            handler.setFormatter(logs.Discreet())
        print(greeting, flush=True)

    # Its option stops at 8,190 bytes, and a whole shoe typed with suit symbols is longer.
    message.MAX_REQUEST_LINE = sizes.LONGEST_ADDRESS
    options = {
        "bind": f"fd://{listener.detach()}",
        "workers": workers,
        # Browsers open idle connections, and two of those would stall two plain workers.
        "worker_class": "gthread",
        "threads": THREADS,
        "graceful_timeout": GRACE_SECONDS,
        "limit_request_line": sizes.LONGEST_ADDRESS,
        "limit_request_field_size": sizes.LONGEST_HEADER,
        # UPCARD_PROXIES alone says whose headers to believe.
        "forwarded_allow_ips": "",
        "control_socket_disable": True,
        "loglevel": "warning",
        "when_ready": ready,
        # Until a worker has its own handlers, it would miss being told to stop.
        "pre_fork": lambda arbiter, worker: _hold_stop_signals(True),
        "post_fork": _end_with_master,
        "post_worker_init": _heed_stop_signals,
        "on_exit": lambda arbiter: database.settle(),
    }

    class Server(BaseApplication):  # type: ignore[misc]
        def load_config(self) -> None:
            for name, value in options.items():
                self.cfg.set(name, value)

        def load(self) -> Any:
            return application

    os.register_at_fork(after_in_parent=lambda: _hold_stop_signals(False))
    Server().run()


def _hold_stop_signals(hold: bool) -> None:
    stops = (signal.SIGINT, signal.SIGQUIT, signal.SIGTERM)
    signal.pthread_sigmask(signal.SIG_BLOCK if hold else signal.SIG_UNBLOCK, stops)


def _heed_stop_signals(worker: Any) -> None:
    # On Ctrl+C gunicorn's own handler waits for idle connections, and for a lock that the code it
    # interrupts may be holding.
    for stop in (signal.SIGINT, signal.SIGQUIT):
        signal.signal(stop, lambda *_: os._exit(0))
    _hold_stop_signals(False)


def _end_with_master(arbiter: Any, worker: Any) -> None:
    """Elsewhere a worker notices within a second, and holds the port until then."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, int(signal.SIGKILL))


def _waitress(listener: socket.socket, workers: int, greeting: str) -> None:
    import waitress  # type: ignore[import-untyped,import-not-found,unused-ignore]

    from config.wsgi import application

    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    server = waitress.create_server(
        application,
        sockets=[listener],
        threads=workers * THREADS,
        max_request_header_size=sizes.LONGEST_ADDRESS + sizes.LONGEST_HEADER,
        # It reads a whole body before the site can refuse it in its own words.
        max_request_body_size=16 * sizes.LARGEST_BODY,
        clear_untrusted_proxy_headers=False,
    )
    print(greeting, flush=True)
    server.run()
    database.settle()
