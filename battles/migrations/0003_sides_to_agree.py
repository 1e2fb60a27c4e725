from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("battles", "0002_careers"),
    ]

    operations = [
        migrations.AddField(
            model_name="battleresult",
            name="to_agree",
            field=models.JSONField(db_default=[], default=list),
        ),
    ]
