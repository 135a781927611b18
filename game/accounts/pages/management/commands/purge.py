from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from game.accounts.pages.purging import purge


class Command(BaseCommand):
    help = "Delete expired sessions, and expired guests with their history, now."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--trust-clock", action="store_true", help="even if it has leapt since the last purge"
        )

    def handle(self, trust_clock: bool, **options: Any) -> None:
        purged = purge(trust_clock)
        self.stdout.write("Sessions purged: {sessions}. Guests purged: {guests}.".format(**purged))
