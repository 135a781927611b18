"""The `upcard` command: serve the site, or run a Django command."""

import argparse
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

import django
from django import db
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from config import listening, logs, server, startup

MOST_WORKERS = 256
INTERRUPTED = 130


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}\n")


def main() -> None:
    if sys.argv[1:2] == ["manage"]:
        manage(sys.argv[2:], program="upcard manage")
        return
    parser = Parser(
        prog="upcard",
        description="Serve Upcard, a website for learning and playing blackjack.",
        epilog="`upcard manage …` runs any Django command. UPCARD_DATA names the data folder, "
        "and DATABASE_URL another database.",
    )
    parser.add_argument(
        "--bind",
        type=listening.address,
        default="127.0.0.1:8000",
        metavar="HOST:PORT",
        help="default: %(default)s",
    )
    parser.add_argument(
        "--workers", type=_workers, default=2, metavar="N", help="default: %(default)s"
    )
    options = parser.parse_args()
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    server.share_one_heap()  # Before the first thread starts.
    with _causes_named():
        extra = server.gunicorn_arguments()
        listener = listening.listen(*options.bind)
        startup.prepare(serving=True)
    server.serve(listener, options.workers, extra)


def manage(arguments: list[str], program: str) -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    if arguments[:1] == ["collectstatic"]:
        startup.name_static_edition()
    with _causes_named(unless="--traceback" in arguments):
        django.setup()  # Left to itself, Django would report a wrong setting as an unknown command.
        execute_from_command_line([program, *arguments])


def _workers(word: str) -> int:
    if word not in map(str, range(1, MOST_WORKERS + 1)):
        raise argparse.ArgumentTypeError(f"must be from 1 to {MOST_WORKERS}, not {word[:40]!r}.")
    return int(word)


@contextmanager
def _causes_named(unless: bool = False) -> Iterator[None]:
    """What the operator can put right ends the command with one line, not a traceback."""
    try:
        yield
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except (ImproperlyConfigured, db.Error, OSError) as error:
        if unless:
            raise
        cause = logs.first_line(error)
        if isinstance(error, db.Error):
            cause = f"The database {db.connection.settings_dict['NAME']} cannot be used: {cause}"
            if re.search("no such table|relation .* does not exist", cause):
                cause += ". Run `upcard manage migrate` first."
        sys.exit(f"upcard: {cause}")
