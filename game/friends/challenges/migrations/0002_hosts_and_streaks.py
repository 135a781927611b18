from datetime import UTC
from typing import Any

from django.db import migrations, models
from django.db.models import F
from django.db.models.functions import TruncDate


def date_the_attempts(apps: Any, editor: Any) -> None:
    """The time of joining stands in for the first move's, and UTC for the player's zone."""
    attempts = apps.get_model("challenges", "Attempt").objects.using(editor.connection.alias)
    attempts.filter(challenge__day__gte=TruncDate("joined_at", tzinfo=UTC)).update(in_time=True)
    attempts.filter(finished__gt=0).update(first_move_at=F("joined_at"))
    for pk, rounds in attempts.filter(finished=0).values_list("pk", "rounds"):
        if any(moves for moves, _, _ in rounds.values()):
            attempts.filter(pk=pk).update(first_move_at=F("joined_at"))


class Migration(migrations.Migration):
    dependencies = [("challenges", "0001_initial")]

    operations = [
        migrations.RenameField("challenge", "moved_on_at", "led_at"),
        migrations.RenameField("attempt", "on_its_day", "in_time"),
        migrations.AddField("attempt", "first_move_at", models.DateTimeField(null=True)),
        migrations.AddField("attempt", "zone", models.CharField(default="", max_length=64)),
        migrations.AddField("attempt", "finished_elsewhere", models.BooleanField(default=False)),
        migrations.AddField("attempt", "hosts", models.BooleanField(default=False)),
        migrations.RunPython(date_the_attempts, migrations.RunPython.noop),
    ]
