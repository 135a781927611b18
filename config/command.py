"""The `upcard` command: serve the site, or run a Django command."""

import argparse
import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from config import server


def main() -> None:
    if sys.argv[1:2] == ["manage"]:
        manage(sys.argv[2:], program="upcard manage")
        return
    parser = argparse.ArgumentParser(
        prog="upcard",
        description="Serve Upcard, a website for learning and playing blackjack.",
        epilog="`upcard manage …` runs any Django command. UPCARD_DATA names the data folder, "
        "and DATABASE_URL another database.",
    )
    parser.add_argument(
        "--bind", default="127.0.0.1:8000", metavar="HOST:PORT", help="default: %(default)s"
    )
    parser.add_argument("--workers", type=int, default=2, metavar="N", help="default: %(default)s")
    options = parser.parse_args()
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    try:
        server.serve(options.bind, options.workers)
    except ImproperlyConfigured as error:
        sys.exit(f"upcard: {error}")


def manage(arguments: list[str], program: str) -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    execute_from_command_line([program, *arguments])
