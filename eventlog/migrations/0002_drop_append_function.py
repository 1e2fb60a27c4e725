from importlib import import_module

from django.db import migrations

initial = import_module("eventlog.migrations.0001_initial")


class Migration(migrations.Migration):
    dependencies = [("eventlog", "0001_initial")]

    operations = [
        migrations.RunPython(
            initial.on_postgresql("DROP FUNCTION IF EXISTS eventlog_append"),
            initial.on_postgresql(initial.APPEND_FUNCTION),
        ),
    ]
