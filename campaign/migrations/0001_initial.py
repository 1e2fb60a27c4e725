import uuid

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import campaign.models.campaigns


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("battles", "0001_initial"),
        ("catalogues", "0001_initial"),
        ("eventlog", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Campaign",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=80)),
                ("ruleset", models.CharField(max_length=40)),
                ("catalogue_version", models.PositiveIntegerField(null=True)),
                ("invite", models.CharField(default=campaign.models.campaigns.new_invite, max_length=40, unique=True)),
                ("round", models.PositiveIntegerField(default=1)),
                ("public", models.BooleanField(default=False)),
                ("sample", models.BooleanField(default=False)),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "catalogue",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="campaigns",
                        to="catalogues.catalogue",
                    ),
                ),
                (
                    "edition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="catalogues.edition"
                    ),
                ),
                (
                    "stream",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT, related_name="campaign", to="eventlog.stream"
                    ),
                ),
            ],
            options={
                "ordering": ["-created", "id"],
            },
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveIntegerField()),
                ("name", models.CharField(max_length=150)),
                ("organiser", models.BooleanField(default=False)),
                ("force", models.JSONField(null=True)),
                ("claim", models.CharField(max_length=40, null=True, unique=True)),
                ("newcomer", models.BooleanField(default=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="members", to="campaign.campaign"
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="places",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["name", "pk"],
            },
        ),
        migrations.CreateModel(
            name="CrewRecord",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("unit", models.TextField()),
                ("name", models.TextField()),
                ("kind", models.TextField()),
                ("experience", models.BigIntegerField()),
                ("level", models.TextField()),
                ("honours", models.JSONField()),
                ("rolls_owed", models.PositiveIntegerField()),
                ("alive", models.BooleanField()),
                ("battles", models.PositiveIntegerField()),
                ("kills", models.PositiveIntegerField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.member"
                    ),
                ),
            ],
            options={
                "ordering": ["-experience", "-kills", "name", "member", "unit"],
            },
        ),
        migrations.CreateModel(
            name="Combatant",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("side", models.CharField(max_length=80)),
                (
                    "battle",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="battles.battle"
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="combats", to="campaign.member"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Agenda",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("next_fixture", models.PositiveIntegerField(null=True)),
                ("duties", models.JSONField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.member"
                    ),
                ),
            ],
            options={
                "ordering": ["member"],
            },
        ),
        migrations.CreateModel(
            name="Overview",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("summary", models.JSONField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PastTable",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("round", models.PositiveIntegerField()),
                ("places", models.JSONField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
            ],
            options={
                "ordering": ["round"],
            },
        ),
        migrations.CreateModel(
            name="Picture",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("unit", models.TextField()),
                ("jpeg", models.BinaryField()),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="pictures", to="campaign.member"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Standing",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("position", models.PositiveIntegerField()),
                ("rank", models.PositiveIntegerField()),
                ("played", models.PositiveIntegerField()),
                ("won", models.PositiveIntegerField()),
                ("drawn", models.PositiveIntegerField()),
                ("lost", models.PositiveIntegerField()),
                ("points", models.IntegerField()),
                ("vp_for", models.BigIntegerField()),
                ("vp_against", models.BigIntegerField()),
                ("byes", models.PositiveIntegerField()),
                ("forfeits_won", models.PositiveIntegerField()),
                ("forfeits_lost", models.PositiveIntegerField()),
                ("void", models.PositiveIntegerField()),
                ("unplayed", models.PositiveIntegerField()),
                ("unreported", models.PositiveIntegerField()),
                ("adjustment", models.IntegerField()),
                ("provisional", models.PositiveIntegerField(default=0)),
                ("side", models.TextField(default="")),
                ("active", models.BooleanField(default=True)),
                ("ranks", models.JSONField(default=list)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.member"
                    ),
                ),
            ],
            options={
                "ordering": ["position"],
            },
        ),
        migrations.CreateModel(
            name="FixtureRecord",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveIntegerField()),
                ("round", models.PositiveIntegerField()),
                ("place", models.PositiveIntegerField(null=True)),
                ("teams", models.JSONField()),
                ("status", models.CharField(max_length=20)),
                ("scores", models.JSONField(null=True)),
                ("winner", models.PositiveSmallIntegerField(null=True)),
                ("battle", models.UUIDField(null=True)),
                ("why", models.TextField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
            ],
            options={
                "ordering": ["round", "number"],
                "constraints": [
                    models.UniqueConstraint(fields=("campaign", "number"), name="campaign_one_record_a_fixture")
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(fields=("campaign", "user"), name="campaign_one_place_a_user"),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(fields=("campaign", "number"), name="campaign_one_place_a_number"),
        ),
        migrations.AddConstraint(
            model_name="crewrecord",
            constraint=models.UniqueConstraint(fields=("member", "unit"), name="campaign_one_record_a_crew"),
        ),
        migrations.AddConstraint(
            model_name="agenda",
            constraint=models.UniqueConstraint(fields=("member",), name="campaign_one_agenda_a_member"),
        ),
        migrations.AddConstraint(
            model_name="overview",
            constraint=models.UniqueConstraint(fields=("campaign",), name="campaign_one_overview"),
        ),
        migrations.AddConstraint(
            model_name="pasttable",
            constraint=models.UniqueConstraint(fields=("campaign", "round"), name="campaign_one_table_a_round"),
        ),
        migrations.AddConstraint(
            model_name="picture",
            constraint=models.UniqueConstraint(fields=("member", "unit"), name="campaign_one_picture_a_titan"),
        ),
        migrations.AddConstraint(
            model_name="standing",
            constraint=models.UniqueConstraint(fields=("member",), name="campaign_one_standing_a_member"),
        ),
    ]
