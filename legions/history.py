"""A force's stream: one event for each change.

Names are free text and run all through a force, so its JSON and summary go in the store's side table.
"""

import uuid
from datetime import datetime

import msgspec

from eventlog import store
from eventlog.models import FreeText
from legions.models import Force
from rules_core.documents import Json

STREAM_KIND = "force"


class Saved(msgspec.Struct, frozen=True):
    points: int
    legal: bool


class Change(msgspec.Struct, frozen=True):
    number: int
    at: datetime
    summary: str
    points: int


def record(force: Force, name: str, summary: str, key: str | None) -> None:
    """Logs the force as it now stands. The caller holds its legion's lock."""
    event = store.append(
        stream_id=force.stream_id,
        after=force.stream.head,
        name=name,
        body=Saved(force.points, force.legal),
        actor_id=force.owner_id,
        key=key or uuid.uuid4().hex,
        texts={"summary": summary, "document": msgspec.json.encode(force.document).decode()},
    )
    force.stream.head = event.number


def already_sent(force: Force, key: str | None) -> bool:
    return bool(key and store.sent_with(force.stream_id, key, Saved))


def document_at(force: Force, number: int) -> Json | None:
    """The force as that event left it, or None if there is no such event."""
    row = FreeText.objects.filter(stream_id=force.stream_id, number=number, name="document").first()
    return msgspec.json.decode(row.text) if row else None


def latest_changes(force: Force, count: int) -> list[Change]:
    """The newest first."""
    after = max(0, force.stream.head - count)
    rows = FreeText.objects.filter(stream_id=force.stream_id, number__gt=after, name="summary")
    summaries = dict(rows.values_list("number", "text"))
    return [
        Change(event.number, event.at, summaries.get(event.number, ""), event.body.points)
        for event in reversed(store.read(force.stream_id, Saved, after=after))
    ]
