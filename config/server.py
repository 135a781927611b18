"""Get the site ready to serve: the database, the static files and the solver's results."""

import os
import shutil
import sys
from difflib import get_close_matches
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

import django
from django.conf import settings
from django.core.management import call_command
from django.db import connections
from django.urls import get_resolver
from filelock import FileLock

from config import database, environment

COLLECTED = "collected"


def prepare(serving: bool = False) -> None:
    os.environ["_UPCARD_STATIC"] = static_edition()
    django.setup()
    with FileLock(settings.DATA_FOLDER / "start.lock"):
        with database.turn_to_start():
            if serving:
                database.join_other_instances()
            call_command("migrate", interactive=False, verbosity=0)
        _warn_of_likely_slips()
        _collect_static(Path(settings.STATIC_ROOT))
        _warm()
    connections.close_all()


def static_edition() -> str:
    """A name that changes whenever the static files do, so they are collected once."""
    package = Path(__file__).resolve().parent
    folder = package / "static" if (package / "static").is_dir() else package.parent / "static"
    digest = sha256(f"{version('django')} {version('django-htmx')}".encode())
    for file in sorted(folder.rglob("*.*")):
        digest.update(file.name.encode() + file.read_bytes())
    return digest.hexdigest()[:12]


def _warn_of_likely_slips() -> None:
    for name in sorted(os.environ.keys() - environment.NAMES_READ):
        if name.startswith("UPCARD_"):
            near = get_close_matches(name, environment.NAMES_READ, n=1, cutoff=0.75)
            _say(f"{name} is not a setting." + (f" Did you mean {near[0]}?" if near else ""))
    if settings.SESSION_COOKIE_SECURE and not settings.TRUSTED_PROXIES:
        _say(
            "UPCARD_URL is https but UPCARD_PROXIES is 0, so all visitors share one set of limits."
        )


def _collect_static(edition: Path) -> None:
    if not (edition / COLLECTED).exists():
        _say("The first start takes a few seconds, to work out the guide's figures.")
        shutil.rmtree(edition, ignore_errors=True)
        call_command("collectstatic", interactive=False, verbosity=0)
    (edition / COLLECTED).touch()
    # The one before stays, as an instance that shares this folder may still be serving it.
    others = [each for each in edition.parent.iterdir() if each != edition]
    for old in sorted(others, key=_last_started)[:-1]:
        shutil.rmtree(old, ignore_errors=True)


def _last_started(edition: Path) -> float:
    mark = edition / COLLECTED
    return mark.stat().st_mtime if mark.exists() else 0


def _warm() -> None:
    """Before the workers fork, so that they share the work and no visitor waits for it."""
    from game.advice import solutions
    from guide import warming

    _ = get_resolver().url_patterns
    solutions.warm()
    warming.warm()


def _say(line: str) -> None:
    print(f"upcard: {line}", file=sys.stderr, flush=True)
