"""The backup file: gzipped JSON lines. A header, each table followed by its rows, then a checksum of it all."""

import gzip
import hashlib
import os
import tempfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from django.core.management import CommandError

VERSION = 1
# A longer line is read only once the whole file has proved sound, so that a damaged one cannot fill the memory.
LONG_LINE_BYTES = 16 * 2**20
_LONGEST_ROW_BYTES = 2**32  # Neither database holds a value of over 1 GB.


class UnreadableBackup(CommandError):
    """The file is missing, damaged, not a backup, or from a newer Titan Ledger."""

    def __init__(self, message: str) -> None:
        super().__init__(message, returncode=2)


class BackupRefused(CommandError):
    """The site or the disk is in no state for this."""


class Header(msgspec.Struct, tag="titanledger-backup"):
    version: int
    made_at: datetime
    migrations: list[tuple[str, str]]  # These say what shape the tables have.


class SavedTable(msgspec.Struct, tag="table"):
    name: str
    columns: list[str]
    last_id: int | None  # The highest ever given out, even if its row has gone.


class _End(msgspec.Struct, tag="end"):
    sha256: str


class _Versioned(msgspec.Struct):
    """What the header of every version has."""

    version: int


Row = list[Any]
Record = Header | SavedTable | Row
OnProgress = Callable[[int, int], None]  # Told the rows done, and the rows in all.


class Checked(NamedTuple):
    header: Header
    rows: int


_ROWS_A_REPORT = 100
_OPENING = b'{"type":"titanledger-backup"'
_DECODER = msgspec.json.Decoder(SavedTable | _End | Row)


def write(file: Path, records: Iterable[Record]) -> None:
    """The file appears whole or not at all, readable by its owner alone."""
    try:
        if file.exists() and not _may_replace(file):
            raise BackupRefused(
                f"{file} exists and is not a backup, so it was left alone. Give the name of a new file."
            )
        descriptor, draft = tempfile.mkstemp(dir=file.parent, prefix=".titanledger-", suffix=".partial")
        try:
            with os.fdopen(descriptor, "wb") as raw:
                with gzip.GzipFile(filename="", mode="wb", fileobj=raw, compresslevel=6) as packed:
                    packed.writelines(_lines(records))
                raw.flush()
                os.fsync(descriptor)
            Path(draft).replace(file)
        finally:
            Path(draft).unlink(missing_ok=True)
    except OSError as error:
        raise BackupRefused(
            f"Cannot write {file}: {error.strerror}. Its folder must exist, be yours to write to and have room."
        ) from None


def check(file: Path) -> Checked:
    """Read the file to its end, so that damage is found before anything depends on it."""
    records = read(file)
    header = next(records)
    assert isinstance(header, Header)
    return Checked(header, sum(isinstance(record, list) for record in records))


def reporting(records: Iterable[Record], rows: int, on_progress: OnProgress) -> Iterator[Record]:
    """The same records, with word of how far they have got."""
    done = 0
    for record in records:
        if isinstance(record, list):
            done += 1
            if done % _ROWS_A_REPORT == 0 or done == rows:
                on_progress(done, rows)
        yield record


def read(file: Path) -> Iterator[Record]:
    """Damage may show only after the last record."""
    try:
        if not _is_backup(file):
            raise UnreadableBackup(
                f"{file} is not a Titan Ledger backup, or its start is damaged. "
                "Give a file just as `titanledger backup` wrote it."
            )
        yield from _records(file, _lines_in(file))
    except MemoryError:
        raise UnreadableBackup(f"{file} holds a row too large for this machine’s memory. Use a larger one.") from None
    except (gzip.BadGzipFile, EOFError, zlib.error, msgspec.DecodeError, UnicodeError, RecursionError):
        raise damaged(file) from None
    except OSError as error:
        raise UnreadableBackup(f"Cannot read {file}: {error.strerror}. Check its name and permissions.") from None


def damaged(file: Path) -> UnreadableBackup:
    return UnreadableBackup(f"{file} is damaged or cut short. Copy it again, or use another backup.")


def too_new(file: Path) -> UnreadableBackup:
    return UnreadableBackup(f"{file} was made by a newer Titan Ledger. Upgrade this one, then restore it.")


def _lines(records: Iterable[Record]) -> Iterator[bytes]:
    checksum = hashlib.sha256()
    for record in records:
        line = msgspec.json.encode(record) + b"\n"
        checksum.update(line)
        yield line
    yield msgspec.json.encode(_End(checksum.hexdigest())) + b"\n"


def _lines_in(file: Path) -> Iterator[bytes]:
    sound = False
    with gzip.open(file) as packed:
        while line := packed.readline(LONG_LINE_BYTES):
            if not line.endswith(b"\n") and len(line) == LONG_LINE_BYTES:
                if not (sound := line.startswith(b"[") and (sound or _matches_its_checksum(file))):
                    raise damaged(file)
                line += packed.readline()
            yield line


def _matches_its_checksum(file: Path) -> bool:
    """Reads it in pieces, however long its lines."""
    checksum, last, length = hashlib.sha256(), b"", 0
    with gzip.open(file) as packed:
        for piece in iter(partial(packed.readline, 2**20), b""):
            checksum.update(last)
            last, length = piece, 0 if piece.endswith(b"\n") else length + len(piece)
            if length > _LONGEST_ROW_BYTES:
                return False
    return msgspec.json.decode(last, type=_End).sha256 == checksum.hexdigest()


def _records(file: Path, lines: Iterator[bytes]) -> Iterator[Record]:
    first = next(lines, b"")
    if msgspec.json.decode(first, type=_Versioned).version > VERSION:
        raise too_new(file)
    yield msgspec.json.decode(first, type=Header)
    checksum = hashlib.sha256(first)
    for line in lines:
        record = _DECODER.decode(line)
        if isinstance(record, _End):
            if record.sha256 == checksum.hexdigest() and next(lines, None) is None:
                return
            break
        checksum.update(line)
        yield record
    raise damaged(file)


def _is_backup(file: Path) -> bool:
    try:
        with gzip.open(file) as packed:
            return packed.read(len(_OPENING)) == _OPENING
    except (gzip.BadGzipFile, EOFError, zlib.error):
        return False


def _may_replace(file: Path) -> bool:
    # A slip of the keyboard must not put a backup in place of the database.
    return file.is_file() and (file.stat().st_size == 0 or _is_backup(file))
