"""Filling an empty site from a backup."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.db import DataError, IntegrityError, connection, transaction
from django.db.models import Field, JSONField, Model

from campaign.webhooks.services import switch_off_restored
from eventlog import triggers
from eventlog.locks import exclusively
from titanledger.backups import archive, schema, sequences

# Migrating or merely visiting a site fills these, so they do not count as its data.
_INCIDENTAL = ("auth_permission", "django_content_type", "django_session")
_BATCH_SIZE = 2**20  # In characters, so that a batch of pictures is no bigger than one of events.


def check_backup(*, file: Path) -> archive.Checked:
    """Refuse a file that cannot be restored. This needs no database."""
    backup = archive.check(file)
    if not schema.are_known(backup.header.migrations):
        raise archive.too_new(file)
    return backup


def restore(*, file: Path, backup: archive.Checked, on_progress: archive.OnProgress) -> None:
    """Load the rows into tables of the backup's own age, all or none, then bring those up to date."""
    with exclusively("migration"):
        _refuse_unless_empty()
        schema.migrate_to(backup.header.migrations)
        triggers.install(connection)
        try:
            with transaction.atomic():
                _refuse_unless_empty()  # Someone may have signed up meanwhile.
                records = archive.reporting(archive.read(file), backup.rows, on_progress)
                _load(file, records, schema.models_at(backup.header.migrations))
        except (DataError, IntegrityError, ValidationError) as error:
            raise archive.BackupRefused(
                f"This database refuses a row of {file}, so nothing was restored: {error}\n"
                "Mend that row on the old site and back it up again, or restore to the kind of database it came from."
            ) from None
        call_command("migrate", verbosity=0, interactive=False)
        switch_off_restored()


def _refuse_unless_empty() -> None:
    migrations = schema.applied()
    if not schema.are_known(migrations) or any(
        model._base_manager.exists() for name, model in schema.models_at(migrations).items() if name not in _INCIDENTAL
    ):
        raise archive.BackupRefused(
            "This site is not empty, so nothing was restored. "
            "Set TITANLEDGER_HOME to a new folder, or DATABASE_URL to a new database."
        )


def _load(file: Path, records: Iterable[archive.Record], models: dict[str, type[Model]]) -> None:
    with connection.cursor() as cursor:
        for name in models.keys() & _INCIDENTAL:
            cursor.execute(f"DELETE FROM {connection.ops.quote_name(name)}")
    loader = None
    for record in records:
        if isinstance(record, archive.SavedTable):
            model = models.pop(record.name, None)
            if model is None or sorted(record.columns) != sorted(f.attname for f in model._meta.local_concrete_fields):
                raise archive.damaged(file)
            if loader:
                loader.flush()
            loader = _TableLoader(model, record.columns)
            if record.last_id:
                sequences.continue_after(model, record.last_id)
        elif isinstance(record, list):
            if loader is None or len(record) != len(loader.fields):
                raise archive.damaged(file)
            loader.add(record)
    if models or loader is None:
        raise archive.damaged(file)
    loader.flush()


class _TableLoader:
    """Inserts with plain SQL, since saving a model would stamp it with today's date."""

    def __init__(self, model: type[Model], columns: Iterable[str]) -> None:
        by_name = {field.attname: field for field in model._meta.local_concrete_fields}
        self.fields = [by_name[column] for column in columns]
        quote = connection.ops.quote_name
        names = ", ".join(quote(str(field.column)) for field in self.fields)
        slots = ", ".join(["%s"] * len(self.fields))
        self.insert = f"INSERT INTO {quote(model._meta.db_table)} ({names}) VALUES ({slots})"
        self.rows: list[archive.Row] = []
        self.size = 0

    def add(self, row: archive.Row) -> None:
        self.rows.append([_stored(field, value) for field, value in zip(self.fields, row, strict=True)])
        self.size += sum(len(str(value)) for value in row)
        if self.size >= _BATCH_SIZE:
            self.flush()

    def flush(self) -> None:
        with connection.cursor() as cursor:
            cursor.executemany(self.insert, self.rows)
        self.rows, self.size = [], 0


def _stored(field: "Field[Any, Any]", value: Any) -> Any:
    if value is None or isinstance(field, JSONField):
        return value
    return field.get_db_prep_save(field.to_python(value), connection)
