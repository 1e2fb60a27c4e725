"""A force's stream: one event for each change.

Names are free text and run all through a force, so its JSON and summary go in the store's side table.
"""

import uuid
from collections.abc import Mapping, Sequence
from datetime import datetime

import msgspec

from eventlog import store
from eventlog.models import FreeText
from legions.models import Force
from rules_core.documents import Json

STREAM_KIND = "force"
VERSIONS = {f"force.{change}": 1 for change in ("created", "edited", "replaced", "undone", "restored")}


class ForceSaved(msgspec.Struct, frozen=True):
    points: int
    legal: bool
    undoable: int | None = None  # The change that an undo would reverse, once this event is the last.


class ForceVersion(msgspec.Struct, frozen=True):
    number: int
    at: datetime
    summary: str
    points: int


def record(
    force: Force,
    name: str,
    summary: str,
    key: str | None,
    *,
    undid: int | None = None,
    former_names: Mapping[str, str] | None = None,
    former_catalogue: str | None = None,
) -> None:
    """Logs the force as it now stands. The caller holds its legion's lock.

    `former_names` are those of the Titans that this change renamed, by tag. A change of cards gives the id of the
    `former_catalogue`, which is empty for the shipped one.
    """
    texts = {"summary": summary, "document": msgspec.json.encode(force.document | force.private).decode()}
    if former_names:
        texts["former_names"] = msgspec.json.encode(former_names).decode()
    if former_catalogue is not None:
        texts["former_catalogue"] = msgspec.json.encode(former_catalogue).decode()
    head = force.stream.head
    # Undo walks back through the changes, and never undoes an undo.
    undoable = _event(force, undid - 1).body.undoable if undid else head + 1 if head else None
    event = store.append(
        stream_id=force.stream_id,
        after=head,
        name=name,
        body=ForceSaved(force.points, force.legal, undoable),
        actor_id=force.owner_id,
        key=key or uuid.uuid4().hex,
        texts=texts,
    )
    force.stream.head = event.number


def document_at(force: Force, number: int) -> Json | None:
    """The force as that event left it, or None if there is no such event."""
    text = _text(force, number, "document") if 0 < number <= force.stream.head else ""
    return msgspec.json.decode(text) if text else None


def former_names(force: Force, number: int) -> dict[str, str]:
    return msgspec.json.decode(_text(force, number, "former_names") or "{}")


def catalogue_at(force: Force, number: int) -> str:
    """The id of the catalogue that it had at that version, or nothing for the shipped one."""
    later = FreeText.objects.filter(stream_id=force.stream_id, number__gt=number, name="former_catalogue")
    switch = later.order_by("number").first()
    return msgspec.json.decode(switch.text, type=str) if switch else str(force.catalogue_id or "")


def undoable(force: Force) -> ForceVersion | None:
    """The change that an undo would reverse."""
    number = _event(force, force.stream.head).body.undoable
    return changes(force, [number])[0] if number else None


def changes(force: Force, numbers: Sequence[int]) -> list[ForceVersion]:
    """The changes with these numbers, which must be a slice of `versions`. The newest is first."""
    if not numbers:
        return []
    after, upto = numbers[-1] - 1, numbers[0]
    rows = FreeText.objects.filter(stream_id=force.stream_id, number__gt=after, number__lte=upto, name="summary")
    summaries = dict(rows.values_list("number", "text"))
    return [
        ForceVersion(event.number, event.at, summaries.get(event.number, ""), event.body.points)
        for event in reversed(store.read(force.stream_id, ForceSaved, VERSIONS, after=after, upto=upto))
    ]


def versions(force: Force) -> range:
    """The number of every change, the newest first."""
    return range(force.stream.head, 0, -1)


def _event(force: Force, number: int) -> store.Stored[ForceSaved]:
    return store.read(force.stream_id, ForceSaved, VERSIONS, after=number - 1, upto=number)[0]


def _text(force: Force, number: int, name: str) -> str:
    row = FreeText.objects.filter(stream_id=force.stream_id, number=number, name=name).first()
    return row.text if row else ""
