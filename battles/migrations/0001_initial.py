import uuid

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("eventlog", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Battle",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("ruleset", models.CharField(max_length=40)),
                ("title", models.TextField()),
                ("campaign_id", models.UUIDField(db_index=True, null=True)),
                ("start_key", models.CharField(max_length=64, unique=True)),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "creator",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "stream",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT, related_name="battle", to="eventlog.stream"
                    ),
                ),
            ],
            options={
                "ordering": ["-created", "id"],
            },
        ),
        migrations.CreateModel(
            name="BattleResult",
            fields=[
                (
                    "battle",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="result",
                        serialize=False,
                        to="battles.battle",
                    ),
                ),
                ("upto", models.PositiveIntegerField()),
                ("ended", models.BooleanField()),
                ("score", models.JSONField()),
                ("winner", models.CharField(max_length=80, null=True)),
                ("text", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="PublicLink",
            fields=[
                (
                    "battle",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="battles.battle",
                    ),
                ),
                ("token", models.CharField(max_length=32, unique=True)),
            ],
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("side", models.CharField(max_length=80)),
                ("position", models.PositiveSmallIntegerField()),
                ("force_name", models.TextField()),
                ("label", models.TextField(default="")),
                ("named", models.BooleanField()),
                (
                    "battle",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="battles.battle",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="seats",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["position"],
                "constraints": [models.UniqueConstraint(fields=("battle", "side"), name="battles_one_seat_a_side")],
            },
        ),
    ]
