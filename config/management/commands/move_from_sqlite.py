from argparse import ArgumentParser
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.contrib.contenttypes.models import ContentType
from django.core.management import BaseCommand, CommandError, call_command
from django.core.management.color import no_style
from django.db import DatabaseError, connection, connections, transaction
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from game.accounts.models import KeyInUse, Purge

OLD = "old"
BATCH = 1000
MADE_BY_MIGRATING = ("auth.Permission", "contenttypes.ContentType")


class Command(BaseCommand):
    """Not dumpdata and loaddata, which cut times to milliseconds and save row by row."""

    help = "Copy a SQLite file into the unused database that DATABASE_URL names, and delete it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        usual = settings.DATA_FOLDER / "upcard.sqlite3"
        parser.add_argument("file", nargs="?", type=Path, default=usual, help=f"default: {usual}")

    def handle(self, file: Path, **options: Any) -> None:
        if connection.vendor != "postgresql":
            raise CommandError("DATABASE_URL must name the PostgreSQL database to move to.")
        if not file.is_file():
            raise CommandError(f"There is no file {file}.")
        with closing(_open_alone(file)):
            call_command("migrate", interactive=False, verbosity=0)
            if _migrations(OLD) != _migrations("default"):
                raise CommandError(f"{file} is from another release. Start this one on it first.")
            rows = _copy_all()
        self.stdout.write(f"Copied {rows:,} rows from {file}.")
        # Or it would keep for ever what players go on to delete.
        try:
            file.resolve().unlink()
        except OSError as error:
            raise CommandError(f"The move is done, but delete {file}: {error.strerror}.") from None
        self.stdout.write("Deleted that file. Delete its backups once you have PostgreSQL's.")


def _open_alone(file: Path) -> DatabaseWrapper:
    """No move may be saved in the file behind the copy. Closing it leaves no log beside it."""
    alone = {"init_command": "PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT"}
    old = {"ENGINE": "django.db.backends.sqlite3", "NAME": file, "OPTIONS": alone}
    connections[OLD] = opened = DatabaseWrapper(
        connections.configure_settings({"default": old})["default"], OLD
    )
    try:
        opened.ensure_connection()
    except DatabaseError as error:
        advice = " Stop the site first." if "locked" in str(error) else ""
        raise CommandError(f"{file} cannot be moved: {error}.{advice}") from None
    return opened


@transaction.atomic
def _copy_all() -> int:
    # These two speak of the old database.
    every = apps.get_models(include_auto_created=True)
    models = [m for m in every if m not in (Purge, KeyInUse)]
    for model in models:
        if model._meta.label not in MADE_BY_MIGRATING and model._base_manager.exists():
            raise CommandError("The new database is already in use. Nothing was copied.")
    ContentType.objects.all().delete()
    rows = sum(map(_copy, models))
    with connection.cursor() as cursor:
        cursor.execute("SET LOCAL synchronous_commit = on")  # This is about to be the only copy.
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
    return rows


def _migrations(alias: str) -> set[tuple[str, str]]:
    return set(MigrationRecorder(connections[alias]).applied_migrations())


def _copy(model: type[Model]) -> int:
    rows, copied = model._base_manager.using(OLD).iterator(BATCH), 0
    while batch := list(islice(rows, BATCH)):
        copied += len(model._base_manager.bulk_create(batch))
    return copied
