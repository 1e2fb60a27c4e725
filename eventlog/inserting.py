"""Adds an event's row and advances its stream, both or neither, as directly as each database allows.

The database extends the hash chain, so the last hash need not be read first. A moved head or a used key fails no
constraint, and so cannot spoil an outer transaction.
"""

from datetime import datetime
from typing import NamedTuple

from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper

from eventlog.wakeup import wake

# Django gives SQLite its SHA256().
_SQLITE_INSERT = """
    INSERT INTO eventlog_event (stream_id, number, key, text, hash)
    SELECT id, head + 1, ?, ?, SHA256(hash || ?) FROM eventlog_stream WHERE id = ? AND head + 1 = ?
    ON CONFLICT (stream_id, key) DO NOTHING
"""
_SQLITE_ADVANCE = """
    UPDATE eventlog_stream
    SET head = head + 1, hash = (SELECT hash FROM eventlog_event WHERE rowid = last_insert_rowid()),
        marks = marks + 1, failures = 0, dirty_since = COALESCE(dirty_since, ?)
    WHERE id = ?
"""


class Row(NamedTuple):
    stream_id: int
    number: int
    key: str
    text: str
    digest: str  # Of the text.
    now: datetime  # In UTC.


def insert(row: Row) -> bool:
    """False, with nothing written, if the row does not follow the stream's head or its key is used."""
    database = connections[DEFAULT_DB_ALIAS]  # Once: each use of `django.db.connection` would look it up again.
    written = _into_sqlite(database, row) if database.vendor == "sqlite" else _into_postgresql(database, row)
    if written and database.in_atomic_block:
        database.on_commit(wake)
    elif written:
        wake()
    return written


def _into_postgresql(database: BaseDatabaseWrapper, row: Row) -> bool:
    with database.cursor() as cursor:  # A migration defines the function.
        cursor.execute("SELECT eventlog_append(%s, %s, %s, %s, %s, %s)", row)
        return bool(cursor.fetchone()[0])


def _into_sqlite(database: BaseDatabaseWrapper, row: Row) -> bool:
    """Straight through the driver, since Django's cursor and `atomic` cost more than the statements do."""
    if database.connection is None:
        database.ensure_connection()
    database.validate_no_broken_transaction()
    driver, outer = database.connection, database.in_atomic_block
    with database.wrap_database_errors, transaction.atomic() if outer else driver:
        if not outer:
            driver.execute("BEGIN IMMEDIATE")
        if not driver.execute(_SQLITE_INSERT, (row.key, row.text, row.digest, row.stream_id, row.number)).rowcount:
            return False
        driver.execute(_SQLITE_ADVANCE, (str(row.now.replace(tzinfo=None)), row.stream_id))
        return True
