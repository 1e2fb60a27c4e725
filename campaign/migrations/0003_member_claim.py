from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaign", "0002_dashboard")]

    operations = [
        migrations.AddField("member", "claim", models.CharField(max_length=40, null=True, unique=True)),
        migrations.AddField("member", "newcomer", models.BooleanField(default=False)),
    ]
