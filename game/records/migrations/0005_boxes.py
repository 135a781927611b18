from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("records", "0004_plain_names")]

    operations = [
        migrations.AddField("round", "boxes", models.TextField(default="", db_default=""))
    ]
