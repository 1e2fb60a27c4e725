"""Append to a log, and read it back.

An event's hash is sha256(the hash before it + sha256(its text)), all in hex. Appending and reading are plain SQL,
since they run for every tap at the table and the ORM more than doubles their cost.
"""

import hashlib
import secrets
from collections.abc import Callable, Collection, Iterable, Mapping
from datetime import UTC, datetime
from functools import cache, partial
from types import MappingProxyType
from typing import Any, Generic, NamedTuple, TypeVar, overload

import msgspec
from django.db import connection, transaction
from django.db.models import F, QuerySet
from django.dispatch import Signal

from eventlog.models import Event, FreeText, Stream
from eventlog.news import announce_on_commit
from eventlog.plain_sql import rows, stored_time
from eventlog.versions import Versions, check_versions
from eventlog.wakeup import wake_on_commit

Body = TypeVar("Body")

texts_saved = Signal()  # Sent after the commit, with the `actor_id` of whoever typed them.
texts_erased = Signal()  # Sent after the commit that erased some events' texts.


class Stored(msgspec.Struct, Generic[Body], frozen=True, gc=False):
    """An event as it was logged. Events are numbered from 1."""

    number: int
    name: str
    version: int
    actor_id: int | None
    at: datetime
    key: str
    body: Body


class Sealed(Stored[Any], frozen=True, omit_defaults=True):
    """What an event's text holds: the event, and the salted hash of each free text that came with it."""

    seals: dict[str, str] = {}


class Tip(NamedTuple):
    """Where a stream stands. All that was read from it still holds while its tip is the same."""

    head: int
    hash: str
    erasures: int


class NewEvent(NamedTuple):
    """An event for a `Batch`. `at` is for one copied from another log, which keeps its time."""

    name: str
    version: int
    body: object
    actor_id: int | None
    key: str
    texts: Mapping[str, str]
    at: datetime | None = None


class Batch(NamedTuple):
    """Events that are encoded and hashed already, so that appending thousands holds the write lock for a moment."""

    follows: Tip
    ends: Tip
    events: list[tuple[int, str, str, str]]  # Number, key, text and hash.
    texts: list[tuple[int, str, int | None, str, str]]  # Number, name, actor, salt and text.


class StreamMoved(Exception):
    """Someone else appended first. Read the newer events and decide again."""


_READ = "SELECT text FROM eventlog_event WHERE stream_id = %s AND number > %s AND number <= %s ORDER BY number"
_HASH_TO_FOLLOW = """
    SELECT hash FROM eventlog_stream WHERE id = %s AND head = %s
    AND NOT EXISTS (SELECT 1 FROM eventlog_event WHERE stream_id = %s AND key = %s)
"""
_ADVANCE = """
    UPDATE eventlog_stream
    SET head = head + 1, hash = %s, marks = marks + 1, failures = 0, dirty_since = COALESCE(dirty_since, %s)
    WHERE id = %s AND head = %s
"""
_INSERT = "INSERT INTO eventlog_event (stream_id, number, key, text, hash) VALUES (%s, %s, %s, %s, %s)"
_ADVANCE_BY_BATCH = """
    UPDATE eventlog_stream
    SET head = %s, hash = %s, marks = marks + %s, failures = 0, dirty_since = COALESCE(dirty_since, %s)
    WHERE id = %s AND head = %s AND hash = %s
"""
_INSERT_TEXT = """
    INSERT INTO eventlog_freetext (stream_id, number, name, actor_id, salt, text) VALUES (%s, %s, %s, %s, %s, %s)
"""
_LAST_POSSIBLE = 2**31 - 1

EMPTY = Tip(0, "", 0)  # Of a stream that was just opened.
STAGED = "staged"  # The kind of a stream that is being imported. It has no projection, so it is never dispatched.
ABANDONED = "abandoned"  # The kind of one whose owner has been deleted. It has no projection either.


def open_stream(*, kind: str) -> Stream:
    return Stream.objects.create(kind=kind)


def unstage(streams: QuerySet[Stream], *, kind: str) -> None:
    """Gives staged streams their kind. The caller has made their projections."""
    streams.update(kind=kind, done=F("marks"), dirty_since=None)


def append(
    *,
    stream_id: int,
    after: int,
    name: str,
    body: object,
    actor_id: int | None,
    key: str,
    version: int = 1,
    texts: Mapping[str, str] = MappingProxyType({}),
) -> Stored[Any]:
    """Log `body` as event `after + 1`, or raise StreamMoved if the head is not `after`.

    A `key` already used on the stream adds nothing and gives the earlier event. Neither case harms an outer
    transaction.
    """
    if not key:
        raise ValueError("An append needs an idempotency key.")
    event = Stored(after + 1, name, version, actor_id, datetime.now(UTC), key, body)
    free_texts = [
        FreeText(
            stream_id=stream_id, number=after + 1, name=field, actor_id=actor_id, salt=secrets.token_hex(16), text=text
        )
        for field, text in texts.items()
    ]
    if _write(stream_id, event, free_texts):
        return event
    earlier = sent_with(stream_id, key)
    if earlier is None:
        raise StreamMoved(f"Stream {stream_id} is not at event {after}.")
    return msgspec.structs.replace(earlier, body=_decode_like(body, earlier.body))


def _write(stream_id: int, event: Stored[Any], free_texts: list[FreeText]) -> bool:
    """False, with nothing written, if the head has moved or the key is used."""
    seals = {free.name: seal_of(free) for free in free_texts}
    text = msgspec.json.encode(Sealed(**msgspec.structs.asdict(event), seals=seals)).decode()
    after, key, now = event.number - 1, digest_of(event.key), stored_time(datetime.now(UTC))
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(_HASH_TO_FOLLOW, (stream_id, after, stream_id, key))
        if not (last := cursor.fetchone()):
            return False
        chain = digest_of(last[0] + digest_of(text))
        cursor.execute(_ADVANCE, (chain, now, stream_id, after))
        if not cursor.rowcount:  # On PostgreSQL, another append can come between the two statements.
            return False
        cursor.execute(_INSERT, (stream_id, event.number, key, text, chain))
        if free_texts:
            FreeText.objects.bulk_create(free_texts)
        if free_texts and event.actor_id is not None:
            transaction.on_commit(lambda: texts_saved.send(FreeText, actor_id=event.actor_id))
        announce_on_commit(stream_id)
        wake_on_commit()
    return True


def batch_after(follows: Tip, events: Iterable[NewEvent]) -> Batch:
    """Touches no database. The keys must be new to the stream."""
    number, chain, rows, texts = follows.head, follows.hash, [], []
    for number, event in enumerate(events, start=follows.head + 1):
        seals = {}
        for name, words in event.texts.items():
            salt = secrets.token_hex(16)
            seals[name] = digest_of(salt + words)
            texts.append((number, name, event.actor_id, salt, words))
        at = event.at or datetime.now(UTC)
        sealed = Sealed(number, event.name, event.version, event.actor_id, at, event.key, event.body, seals)
        text = msgspec.json.encode(sealed).decode()
        chain = digest_of(chain + digest_of(text))
        rows.append((number, digest_of(event.key), text, chain))
    return Batch(follows, follows._replace(head=number, hash=chain), rows, texts)


def append_batch(stream_id: int, batch: Batch) -> None:
    """Logs all of the batch, or raises StreamMoved if the stream is no longer at the tip that it follows."""
    if not batch.events:
        return
    follows, ends, now = batch.follows, batch.ends, stored_time(datetime.now(UTC))
    with transaction.atomic(), connection.cursor() as cursor:
        advance = ends.head, ends.hash, len(batch.events), now, stream_id, follows.head, follows.hash
        cursor.execute(_ADVANCE_BY_BATCH, advance)
        if not cursor.rowcount:
            raise StreamMoved(f"Stream {stream_id} is not at event {follows.head}.")
        cursor.executemany(_INSERT, [(stream_id, *row) for row in batch.events])
        cursor.executemany(_INSERT_TEXT, [(stream_id, *row) for row in batch.texts])
        for actor_id in {row[2] for row in batch.texts} - {None}:
            transaction.on_commit(partial(texts_saved.send, FreeText, actor_id=actor_id))
        wake_on_commit()


def _decode_like(example: object, stored: msgspec.Raw) -> Any:
    try:
        return msgspec.json.decode(stored, type=type(example))
    except msgspec.ValidationError:  # The key was first used for another kind of event.
        return msgspec.json.decode(stored)


@overload
def read(
    stream_id: int, body_type: type[Body], known: Versions, *, after: int = 0, upto: int | None = None
) -> list[Stored[Body]]: ...
@overload
def read(
    stream_id: int, body_type: Any, known: Versions, *, after: int = 0, upto: int | None = None
) -> list[Stored[Any]]: ...
def read(
    stream_id: int, body_type: Any, known: Versions, *, after: int = 0, upto: int | None = None
) -> list[Stored[Any]]:
    """Events `after + 1` to `upto`. Raises `NewerEvent` if one's name or version is not `known`.

    To upgrade old versions, read bodies as `msgspec.Raw` and decode each yourself.
    """
    last = _LAST_POSSIBLE if upto is None else min(upto, _LAST_POSSIBLE)
    texts = [text for (text,) in rows(_READ, stream_id, min(after, _LAST_POSSIBLE), last)]
    return _decoded(texts, body_type, known)


def read_numbered(stream_id: int, body_type: Any, known: Versions, numbers: Collection[int]) -> list[Stored[Any]]:
    """Like `read`, for only these events."""
    events = Event.objects.filter(stream=stream_id, number__in=list(numbers)).order_by("number")
    return _decoded(list(events.values_list("text", flat=True)), body_type, known)


def _decoded(texts: list[str], body_type: Any, known: Versions) -> list[Stored[Any]]:
    try:
        events = list(map(_decoder(body_type), texts))
    except msgspec.ValidationError:  # A body of another shape is damage, unless a newer release wrote it.
        check_versions(map(_decoder(msgspec.Raw), texts), known)
        raise
    check_versions(events, known)
    return events


def sent_with(stream_id: int, key: str) -> Stored[msgspec.Raw] | None:
    """The event appended under this idempotency key, if any. Its body is left undecoded, so any version will do."""
    found = rows("SELECT text FROM eventlog_event WHERE stream_id = %s AND key = %s", stream_id, digest_of(key))
    return _decoder(msgspec.Raw)(found[0][0]) if found else None


@cache
def _decoder(body_type: Any) -> Callable[[bytes | str], Stored[Any]]:
    return msgspec.json.Decoder(Stored[body_type]).decode


def head(stream_id: int) -> int:
    """The number of the stream's last event; 0 if it has none."""
    return tip(stream_id).head


def tip(stream_id: int) -> Tip:
    found = rows("SELECT head, hash, erasures FROM eventlog_stream WHERE id = %s", stream_id)
    if not found:
        raise Stream.DoesNotExist(f"There is no stream {stream_id}.")
    return Tip(*found[0])


def grew_from(stream_id: int, earlier: Tip, now: Tip) -> bool:
    """Whether the stream has only gained events since. Not so if the earlier tip was read before a rollback."""
    query = "SELECT hash FROM eventlog_event WHERE stream_id = %s AND number = %s"
    if earlier.erasures != now.erasures or earlier.head > now.head:
        return False
    return rows(query, stream_id, earlier.head) == [(earlier.hash,)]


def texts_of(stream_id: int, *, after: int = 0) -> dict[int, dict[str, str]]:
    """Free text by event number and name. What was erased is absent."""
    texts: dict[int, dict[str, str]] = {}
    query = "SELECT number, name, text FROM eventlog_freetext WHERE stream_id = %s AND number > %s"
    for number, name, text in rows(query, stream_id, after):
        texts.setdefault(number, {})[name] = text
    return texts


@transaction.atomic
def erase_texts(*, actor_id: int) -> None:
    """Forget all that one person typed. The salts go too, so the hashes left in the events tell nothing."""
    theirs = FreeText.objects.filter(actor_id=actor_id)
    Stream.objects.filter(pk__in=theirs.values("stream")).update(erasures=F("erasures") + 1)
    theirs.delete()


def erase_texts_of_stream(stream_id: int) -> None:
    """Forget all that was typed in one stream. Its events stay, so its chain still checks."""
    Stream.objects.filter(pk=stream_id).update(erasures=F("erasures") + 1)
    FreeText.objects.filter(stream=stream_id).delete()
    transaction.on_commit(lambda: texts_erased.send(FreeText))


@transaction.atomic
def erase_texts_of_events(stream_id: int, numbers: Collection[int], names: Collection[str] | None = None) -> bool:
    """Forget what came with these events, or only their texts of those `names`. False if there was nothing."""
    texts = FreeText.objects.filter(stream=stream_id, number__in=numbers)
    erased, _ = (texts if names is None else texts.filter(name__in=names)).delete()
    if erased:
        Stream.objects.filter(pk=stream_id).update(erasures=F("erasures") + 1)
        announce_on_commit(stream_id)
        transaction.on_commit(lambda: texts_erased.send(FreeText))
    return bool(erased)


@transaction.atomic
def abandon(stream_ids: Collection[int]) -> None:
    """For streams whose owner is being deleted: their texts are erased, and nothing is projected from them again."""
    streams = Stream.objects.filter(pk__in=stream_ids)
    streams.update(kind=ABANDONED, done=F("marks"), dirty_since=None, erasures=F("erasures") + 1)
    FreeText.objects.filter(stream__in=stream_ids).delete()
    for stream_id in stream_ids:
        announce_on_commit(stream_id)
    transaction.on_commit(lambda: texts_erased.send(FreeText))


def seal_of(free: FreeText) -> str:
    return digest_of(free.salt + free.text)


def digest_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
