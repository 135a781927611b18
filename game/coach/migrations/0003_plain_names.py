from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("coach", "0002_sittings_and_count_runs")]

    operations = [
        migrations.RemoveIndex("sitting", "sittings_by_rules"),
        migrations.RenameField("sitting", "programme", "activity"),
        migrations.AddIndex(
            "sitting",
            models.Index(fields=["player", "rules", "activity"], name="sittings_by_rules"),
        ),
    ]
