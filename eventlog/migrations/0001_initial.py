from typing import Any

import django.db.models.deletion
from django.db import migrations, models

# On PostgreSQL an append is one call, whose plans the server keeps. `eventlog.inserting` does the same on SQLite.
APPEND_FUNCTION = """
CREATE FUNCTION eventlog_append(
    stream bigint, new_number bigint, new_key text, new_text text, digest text, moment timestamptz
) RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
    chain text;
BEGIN
    SELECT encode(sha256(convert_to(hash || digest, 'UTF8')), 'hex') INTO chain
    FROM eventlog_stream WHERE id = stream AND head = new_number - 1 FOR NO KEY UPDATE;
    IF NOT FOUND THEN
        RETURN false;
    END IF;
    INSERT INTO eventlog_event (stream_id, number, key, text, hash)
    VALUES (stream, new_number, new_key, new_text, chain) ON CONFLICT (stream_id, key) DO NOTHING;
    IF NOT FOUND THEN
        RETURN false;
    END IF;
    UPDATE eventlog_stream
    SET head = new_number, hash = chain, marks = marks + 1, failures = 0, dirty_since = COALESCE(dirty_since, moment)
    WHERE id = stream;
    RETURN true;
END $$
"""


def on_postgresql(statement: str) -> Any:
    def run(apps: Any, editor: Any) -> None:
        if editor.connection.vendor == "postgresql":
            editor.execute(statement)

    return run


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Stream",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("kind", models.CharField(max_length=40)),
                ("head", models.PositiveIntegerField(default=0)),
                ("hash", models.CharField(default="", max_length=64)),
                ("erasures", models.PositiveIntegerField(db_default=0)),
                ("marks", models.PositiveBigIntegerField(default=0)),
                ("done", models.PositiveBigIntegerField(default=0)),
                ("dirty_since", models.DateTimeField(null=True)),
                ("leased_until", models.DateTimeField(null=True)),
                ("failures", models.PositiveSmallIntegerField(default=0)),
                ("error", models.TextField(default="")),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("marks__gt", models.F("done"))),
                        fields=["kind"],
                        name="eventlog_dirty_streams",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="FreeText",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveIntegerField()),
                ("name", models.TextField()),
                ("actor_id", models.BigIntegerField(db_index=True, null=True)),
                ("salt", models.CharField(max_length=32)),
                ("text", models.TextField()),
                (
                    "stream",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="texts",
                        to="eventlog.stream",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("stream", "number", "name"), name="eventlog_one_text_a_name")
                ],
            },
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "stream", "number", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("key", models.CharField(max_length=64)),
                ("text", models.TextField()),
                ("hash", models.CharField(max_length=64)),
                (
                    "stream",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="events",
                        to="eventlog.stream",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("stream", "key"), name="eventlog_one_event_a_key")],
            },
        ),
        migrations.RunPython(on_postgresql(APPEND_FUNCTION), on_postgresql("DROP FUNCTION eventlog_append")),
    ]
