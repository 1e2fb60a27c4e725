"""On PostgreSQL an append is one call, whose plans the server keeps. `eventlog.inserting` does the same on SQLite."""

from typing import Any

from django.db import migrations

CREATE = """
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
    dependencies = [("eventlog", "0002_stream_erasures")]

    operations = [migrations.RunPython(on_postgresql(CREATE), on_postgresql("DROP FUNCTION eventlog_append"))]
