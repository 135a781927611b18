from django.db import migrations


class Migration(migrations.Migration):
    """The solver's cache was an app with tables of its own, and is now in the data folder."""

    dependencies = [("accounts", "0003_key_in_use")]

    operations = [
        migrations.RunSQL(
            [
                "DROP TABLE IF EXISTS advice_storedsolution",
                "DROP TABLE IF EXISTS advice_allowance",
                "DELETE FROM django_migrations WHERE app = 'advice'",
            ]
        )
    ]
