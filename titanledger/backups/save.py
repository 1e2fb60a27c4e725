"""Writing a backup of a site that may be in use."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.db import connection, transaction
from django.db.models import BinaryField, JSONField, Max, Model, TextField
from django.db.models.functions import Cast, Length
from django.utils import timezone

from titanledger.backups import archive, schema, sequences

_BATCH_SIZE = 2**22  # In characters or bytes, were every row of a batch its table's longest.


def back_up(*, file: Path, on_progress: archive.OnProgress) -> None:
    """Save the site as it is at one moment, without migrating it."""
    with _snapshot():
        migrations = schema.applied()
        if not migrations:
            raise archive.BackupRefused("There is no site here to back up. Check TITANLEDGER_HOME and DATABASE_URL.")
        if not schema.are_known(migrations):
            raise archive.BackupRefused("A newer Titan Ledger has used this database. Back it up with that version.")
        models = schema.models_at(migrations)
        rows = sum(model._base_manager.count() for model in models.values())
        archive.write(file, archive.reporting(_records(migrations, models), rows, on_progress))


@contextmanager
def _snapshot() -> Iterator[None]:
    if connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
        return
    # atomic() would take SQLite's write lock, and hold up every player until the backup ends.
    with connection.cursor() as cursor:
        cursor.execute("BEGIN DEFERRED")
        try:
            yield
        finally:
            connection.rollback()


def _records(migrations: list[tuple[str, str]], models: dict[str, type[Model]]) -> Iterator[archive.Record]:
    yield archive.Header(archive.VERSION, timezone.now(), migrations)
    for name, model in models.items():
        columns = [field.attname for field in model._meta.local_concrete_fields]
        yield archive.SavedTable(name, columns, sequences.last_id(model))
        yield from _rows(model)


def _rows(model: type[Model]) -> Iterator[archive.Row]:
    fields = model._meta.local_concrete_fields
    # As text, because decoding would make JSON's null and SQL's NULL the same.
    columns = [Cast(field.attname, TextField()) if isinstance(field, JSONField) else field.attname for field in fields]
    lengths = {
        f"longest_{field.attname}": Max(Length(column))
        for field, column in zip(fields, columns, strict=True)
        if isinstance(field, BinaryField | JSONField | TextField)
    }
    longest = sum(length or 0 for length in model._base_manager.aggregate(**lengths).values())
    at_once = min(200, 1 + _BATCH_SIZE // (longest + 1))
    return map(list, model._base_manager.order_by("pk").values_list(*columns).iterator(chunk_size=at_once))
