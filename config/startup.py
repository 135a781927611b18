"""Get the site ready to serve: check, migrate, collect the static files, and warm the caches."""

import gc
import os
import platform
import shutil
import sys
from difflib import get_close_matches
from hashlib import sha256
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

import django
from django.conf import settings
from django.core.management import call_command
from django.db import connections
from django.urls import get_resolver
from filelock import FileLock

from config import database, environment

COLLECTED = "collected"
SHORTEST_KEY = 50


def prepare(serving: bool = False) -> None:
    name_static_edition()
    django.setup()
    _warn_of_likely_mistakes()
    with FileLock(settings.DATA_FOLDER / "start.lock"):
        with database.turn_to_start(say):
            call_command("migrate", interactive=False, verbosity=0)
        _collect_static(Path(settings.STATIC_ROOT))
        if not (serving and warms_after_forking()):
            warm()
    if serving:
        database.join_other_instances()  # Last, so that the workers renew its claim in time.
    connections.close_all()


def warms_after_forking() -> bool:
    """On macOS, a process that has used Apple's Accelerate, as NumPy does, crashes if forked."""
    return platform.system() == "Darwin" and find_spec("gunicorn") is not None


def name_static_edition() -> None:
    """The name changes whenever the static files do, so they are collected once."""
    libraries = f"{version('django')} {version('django-htmx')}".encode()
    files = _digest(environment.assets_folder() / "static")
    os.environ["_UPCARD_STATIC"] = sha256(libraries + files).hexdigest()[:12]


def _warn_of_likely_mistakes() -> None:
    for name in sorted(os.environ.keys() - environment.NAMES_READ):
        if name.startswith("UPCARD_"):
            near = get_close_matches(name, environment.NAMES_READ, n=1, cutoff=0.75)
            say(f"{name} is not a setting." + (f" Did you mean {near[0]}?" if near else ""))
    if settings.SESSION_COOKIE_SECURE and not settings.TRUSTED_PROXIES:
        say("UPCARD_URL is https but UPCARD_PROXIES is 0, so all visitors share one set of limits.")
    if len(settings.SECRET_KEY) < SHORTEST_KEY:
        say(f"The secret key is easy to guess. Give it {SHORTEST_KEY} or more random characters.")
    if connections["default"].vendor == "postgresql" and not environment.text("UPCARD_SECRET_KEY"):
        say(
            "UPCARD_SECRET_KEY is not set, so the key is kept in "
            f"{settings.DATA_FOLDER / 'secret-key'}. If that disk is lost, everyone is signed out."
        )


def _collect_static(edition: Path) -> None:
    mark = edition / COLLECTED
    # A power cut or a full disk can leave files empty, and browsers would keep those for ever.
    if not mark.exists() or mark.read_bytes() != _digest(edition):
        say("The first start takes a few seconds, to work out the guide's figures.")
        shutil.rmtree(edition, ignore_errors=True)
        call_command("collectstatic", interactive=False, verbosity=0)
        mark.write_bytes(_digest(edition))
    mark.touch()
    # The one before stays, as an instance that shares this folder may still be serving it.
    others = [each for each in edition.parent.iterdir() if each != edition]
    for old in sorted(others, key=_last_started)[:-1]:
        shutil.rmtree(old, ignore_errors=True)


def _digest(folder: Path) -> bytes:
    digest = sha256()
    for file in sorted(folder.rglob("*")):
        if file.is_file() and file.name != COLLECTED:
            digest.update(bytes(file.relative_to(folder)) + file.read_bytes())
    return digest.hexdigest().encode()


def _last_started(edition: Path) -> float:
    mark = edition / COLLECTED
    return mark.stat().st_mtime if mark.exists() else 0


def warm() -> None:
    """Before the workers fork, so that they share the work and no visitor waits for it."""
    from game.advice import solution_cache
    from guide import warm_up

    _ = get_resolver().url_patterns
    solution_cache.warm()
    warm_up.warm()
    gc.freeze()  # Or each full collection would walk all of this, while every thread waits.


def say(line: str) -> None:
    print(f"upcard: {line}", file=sys.stderr, flush=True)
