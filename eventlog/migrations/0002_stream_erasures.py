from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("eventlog", "0001_initial")]

    operations = [
        migrations.AddField(model_name="stream", name="erasures", field=models.PositiveIntegerField(db_default=0)),
    ]
