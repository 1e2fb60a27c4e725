import uuid

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import legions.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("catalogues", "0001_initial"),
        ("eventlog", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Legion",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=120)),
                ("ruleset", models.CharField(max_length=40)),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="legions", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Force",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("ruleset", models.CharField(max_length=40)),
                ("name", models.CharField(max_length=120)),
                ("document", models.JSONField()),
                ("points", models.BigIntegerField()),
                ("legal", models.BooleanField()),
                ("shared", models.BooleanField(default=False)),
                ("archived", models.BooleanField(default=False)),
                ("changed", models.DateTimeField(auto_now=True)),
                (
                    "catalogue",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="forces",
                        to="catalogues.catalogue",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="forces", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "stream",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT, related_name="force", to="eventlog.stream"
                    ),
                ),
                (
                    "legion",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT, related_name="forces", to="legions.legion"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Crew",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("princeps", models.CharField(blank=True, max_length=120)),
                ("experience", models.PositiveIntegerField(default=0)),
                ("honours", models.JSONField(blank=True, default=list)),
                (
                    "legion",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="crews", to="legions.legion"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Titan",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("tag", models.CharField(default=legions.models.new_tag, editable=False, max_length=16, unique=True)),
                ("name", models.CharField(max_length=120)),
                ("kind", models.CharField(max_length=120)),
                ("retired", models.BooleanField(default=False)),
                (
                    "crew",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.RESTRICT, related_name="titan", to="legions.crew"
                    ),
                ),
                (
                    "legion",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="titans", to="legions.legion"
                    ),
                ),
            ],
        ),
    ]
