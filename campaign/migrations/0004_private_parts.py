import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaign", "0003_enrol_titans"), migrations.swappable_dependency(settings.AUTH_USER_MODEL)]

    operations = [
        migrations.RemoveField(model_name="member", name="newcomer"),
        migrations.AddField(model_name="member", name="private", field=models.JSONField(default=dict)),
        migrations.AddField(model_name="member", name="offers_secrets", field=models.BooleanField(default=False)),
        migrations.AddField(
            model_name="member",
            name="offered_by",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(model_name="combatant", name="secrets_after", field=models.PositiveIntegerField(default=0)),
        migrations.AddField(model_name="combatant", name="notes_after", field=models.PositiveIntegerField(default=0)),
    ]
