"""The event log as a Django app."""

from typing import Any

from django.apps import AppConfig
from django.db import connections
from django.db.models.signals import post_migrate

from eventlog import triggers


class EventLogConfig(AppConfig):
    name = "eventlog"

    def ready(self) -> None:
        post_migrate.connect(_guard_events, sender=self)


def _guard_events(using: str, **signal: Any) -> None:
    # After every migration, because SQLite silently drops a table's triggers when it rebuilds the table.
    triggers.install(connections[using])
