from django.core.management import call_command
from django.core.management.commands import runserver


class Command(runserver.Command):
    """Django's own server, migrated first so that a fresh clone works. WhiteNoise serves files."""

    def check_migrations(self) -> None:
        call_command("migrate", interactive=False, verbosity=0)
