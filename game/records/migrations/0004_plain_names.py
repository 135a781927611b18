from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("records", "0003_casino_records")]

    operations = [
        migrations.RenameField("player", "seat", "saves"),
        migrations.RenameField("game", "kind", "type"),
    ]
