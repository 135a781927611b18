"""Get the site ready, then serve it with gunicorn."""

import os
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import Any

import django
from django.conf import settings
from django.core.management import call_command
from django.db import connections
from filelock import FileLock

THREADS = 4


def serve(bind: str, workers: int) -> None:
    prepare()
    _run_gunicorn(bind, workers)


def prepare() -> None:
    os.environ["_UPCARD_STATIC"] = static_edition()
    django.setup()
    with FileLock(settings.DATA_FOLDER / "start.lock"):
        call_command("migrate", interactive=False, verbosity=0)
        collected = Path(settings.STATIC_ROOT) / "collected"
        if not collected.exists():
            call_command("collectstatic", interactive=False, verbosity=0)
            collected.touch()
        _warm()
    connections.close_all()


def _warm() -> None:
    """Before the workers fork, so that they share the work and no visitor waits for it."""
    from game.advice import solutions

    solutions.warm()


def static_edition() -> str:
    """A name that changes whenever the static files do, so they are collected once."""
    package = Path(__file__).resolve().parent
    folder = package / "static" if (package / "static").is_dir() else package.parent / "static"
    digest = sha256(f"{version('django')} {version('django-htmx')}".encode())
    for file in sorted(folder.rglob("*.*")):
        digest.update(file.name.encode() + file.read_bytes())
    return digest.hexdigest()[:12]


def _run_gunicorn(bind: str, workers: int) -> None:
    from gunicorn.app.base import BaseApplication

    from config.wsgi import application

    def announce(arbiter: Any) -> None:
        print(f"Upcard is running at {arbiter.LISTENERS[0]}/ (Ctrl+C stops it)", flush=True)

    options = {
        "bind": bind,
        "workers": workers,
        # Browsers open idle connections, and two of those would stall two plain workers.
        "worker_class": "gthread",
        "threads": THREADS,
        "control_socket_disable": True,
        "loglevel": "warning",
        "when_ready": announce,
    }

    class Server(BaseApplication):  # type: ignore[misc]
        def load_config(self) -> None:
            for name, value in options.items():
                self.cfg.set(name, value)

        def load(self) -> Any:
            return application

    Server().run()
