"""Serve a site that is ready: with gunicorn, or with waitress where there is none (Windows)."""

import ctypes
import logging
import os
import platform
import shlex
import signal
import socket
import sys
import time
from importlib.util import find_spec
from threading import Thread
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock

from config import database, listening, logs, sizes, startup

GRACE_SECONDS = 3  # How long requests under way may take, once the site is told to stop.
# Beside heavy work, a move waits this long for Python each time it comes back from the database.
SWITCH_SECONDS = 0.001
_M_ARENA_MAX = -8
OUR_OWN = ("bind", "workers", "worker_class", "threads")


def share_one_heap() -> None:
    """Each thread would have a heap of its own, and keep the most that it had ever needed."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def gunicorn_arguments() -> dict[str, Any]:
    """The settings in GUNICORN_CMD_ARGS, checked before any work is done."""
    if not (typed := os.environ.get("GUNICORN_CMD_ARGS", "").strip()) or not find_spec("gunicorn"):
        return {}
    from gunicorn.config import Config
    from gunicorn.errors import ConfigError

    config = Config()
    parser = config.parser()
    parser.error = _bad_arguments
    try:
        given: dict[str, Any] = vars(parser.parse_args(shlex.split(typed)))
        if words := given.pop("args"):
            _bad_arguments(f"{words[0]} is not an option")
        given = {name: value for name, value in given.items() if value is not None}
        for name, value in given.items():
            config.set(name, value)
    except (ConfigError, TypeError, ValueError) as error:
        _bad_arguments(str(error))
    for name in sorted(given.keys() & OUR_OWN):
        startup.say(f"GUNICORN_CMD_ARGS cannot set {name}, which is left to `upcard` itself.")
        del given[name]
    return given


def serve(listener: socket.socket, workers: int, extra: dict[str, Any]) -> None:
    greeting = f"Upcard is running at {listening.url(listener)} (Ctrl+C stops it)"
    sys.setswitchinterval(SWITCH_SECONDS)
    if find_spec("gunicorn"):
        _gunicorn(listener, {"workers": workers} | extra, greeting)
    else:
        _waitress(listener, greeting)


def _bad_arguments(cause: str) -> None:
    raise ImproperlyConfigured(f"GUNICORN_CMD_ARGS cannot be used: {cause}")


def _warm_worker() -> None:
    with FileLock(settings.DATA_FOLDER / "start.lock"):
        startup.warm()


def _gunicorn(listener: socket.socket, given: dict[str, Any], greeting: str) -> None:
    from gunicorn.app.base import BaseApplication

    from config import gunicorn_workarounds, wsgi

    def ready(arbiter: Any) -> None:
        gunicorn_workarounds.in_master()
        for log in ("gunicorn.error", "gunicorn.access"):
            for handler in logging.getLogger(log).handlers:
                handler.setFormatter(logs.Discreet())
        print(greeting, flush=True)

    def forked(worker: Any) -> None:
        gunicorn_workarounds.in_worker(worker)
        database.keep_key_claimed()
        if startup.warms_after_forking():
            Thread(target=_warm_worker, name="warm", daemon=True).start()

    options = {
        "bind": f"fd://{listener.detach()}",
        # Browsers open idle connections, and two of those would stall two plain workers.
        "worker_class": "gthread",
        "threads": settings.THREADS,
        "graceful_timeout": GRACE_SECONDS,
        "limit_request_line": sizes.LONGEST_ADDRESS,
        "limit_request_field_size": sizes.LONGEST_HEADER,
        # UPCARD_PROXIES alone says whose headers to believe.
        "forwarded_allow_ips": "",
        "control_socket_disable": True,
        "loglevel": "warning",
        "when_ready": ready,
        "post_worker_init": forked,
        "on_exit": lambda arbiter: database.settle(),
    }

    class Server(BaseApplication):  # type: ignore[misc]
        def load_config(self) -> None:
            for name, value in (options | given).items():
                self.cfg.set(name, value)

        def load(self) -> Any:
            return gunicorn_workarounds.with_whole_bodies(wsgi.application)

    Server().run()


def _waitress(listener: socket.socket, greeting: str) -> None:
    import waitress
    from waitress.channel import HTTPChannel

    from config import wsgi

    class Channel(HTTPChannel):  # type: ignore[misc]
        """Its own time limit starts again with every byte."""

        deadline: float | None = None

        def readable(self) -> Any:
            if self.request is None:
                self.deadline = None
            elif self.deadline is None:
                self.deadline = time.monotonic() + sizes.SECONDS_TO_ARRIVE
            elif time.monotonic() > self.deadline:
                self.will_close = True
            return super().readable()

    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    server = waitress.create_server(
        wsgi.application,
        sockets=[listener],
        threads=settings.THREADS,
        max_request_header_size=sizes.LONGEST_ADDRESS + sizes.LONGEST_HEADER,
        # It reads a whole body before the site can refuse it in its own words.
        max_request_body_size=16 * sizes.LARGEST_BODY,
        clear_untrusted_proxy_headers=False,
    )
    server.channel_class = Channel
    database.keep_key_claimed()
    print(greeting, flush=True)
    server.run()
    database.settle()
