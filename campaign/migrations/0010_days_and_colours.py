"""Adds the day played and a place's colours. Stored campaigns are projected again, for the days that sheets gave."""

from typing import Any

from django.db import migrations, models
from django.db.models import F
from django.utils import timezone


def project_again(apps: Any, _: Any) -> None:
    streams = apps.get_model("campaign", "Campaign").objects.values("stream")
    stale = apps.get_model("eventlog", "Stream").objects.filter(pk__in=streams)
    stale.update(marks=F("marks") + 1, failures=0, dirty_since=timezone.now())


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0009_webhooks"),
    ]

    operations = [
        migrations.AddField(
            model_name="fixturerecord",
            name="date",
            field=models.TextField(db_default="", default=""),
        ),
        migrations.AddField(
            model_name="member",
            name="colours",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="member",
            name="time_zone",
            field=models.CharField(db_default="", default="", max_length=80),
        ),
        migrations.RunPython(project_again, migrations.RunPython.noop),
    ]
