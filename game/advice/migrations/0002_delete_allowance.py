from django.db import migrations


class Migration(migrations.Migration):
    """Its rows last a minute at most, so none is carried over to `accounts.Tally`."""

    dependencies = [("advice", "0001_initial")]

    operations = [migrations.DeleteModel(name="Allowance")]
