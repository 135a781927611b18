from typing import Any

from django.core.management import BaseCommand

from game.sync.purging import purge


class Command(BaseCommand):
    help = "Delete expired sessions, and expired guests with their history, now."

    def handle(self, *args: Any, **options: Any) -> str:
        return "Sessions purged: {sessions}. Guests purged: {guests}.".format_map(purge())
