"""Adds an event's row and advances its stream, both or neither, as directly as each database allows.

A moved head or a used key fails no constraint, and so cannot spoil an outer transaction.
"""

from datetime import datetime
from hashlib import sha256
from sqlite3 import Cursor
from typing import NamedTuple

from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper

from eventlog.wakeup import wake

_TIP = "SELECT hash, dirty_since IS NULL FROM eventlog_stream WHERE id = ? AND head + 1 = ?"
_INSERT = """
    INSERT INTO eventlog_event (stream_id, number, key, text, hash) VALUES (?, ?, ?, ?, ?)
    ON CONFLICT (stream_id, key) DO NOTHING
"""
_ADVANCE = """
    UPDATE eventlog_stream
    SET head = head + 1, hash = ?, marks = marks + 1, failures = 0, dirty_since = COALESCE(dirty_since, ?)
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
    """Wakes the dispatcher on commit. False, with nothing written, if the head has moved or the key is used."""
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
    driver = database.connection
    with database.wrap_database_errors:
        cursor = driver.cursor()
        if database.in_atomic_block:
            with transaction.atomic():
                return _extend(cursor, row)
        cursor.execute("BEGIN IMMEDIATE")
        try:
            written = _extend(cursor, row)
            cursor.execute("COMMIT")  # The driver's own `commit` would compile this afresh each time.
        except BaseException:
            driver.rollback()
            raise
        return written


def _extend(cursor: Cursor, row: Row) -> bool:
    """The caller holds SQLite's write lock."""
    tips = cursor.execute(_TIP, (row.stream_id, row.number)).fetchall()
    if not tips:
        return False
    last_hash, is_clean = tips[0]
    chain = sha256((last_hash + row.digest).encode()).hexdigest()
    if not cursor.execute(_INSERT, (row.stream_id, row.number, row.key, row.text, chain)).rowcount:
        return False
    cursor.execute(_ADVANCE, (chain, str(row.now.replace(tzinfo=None)) if is_clean else None, row.stream_id))
    return True
