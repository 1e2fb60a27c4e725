from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("legions", "0004_showcase")]

    operations = [
        migrations.AddField(
            model_name="crew", name="granted", field=models.PositiveIntegerField(db_default=0, default=0)
        ),
    ]
