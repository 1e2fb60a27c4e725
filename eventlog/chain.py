"""Checks that nobody has altered a log.

The chain has no key, so it cannot expose someone who owns the database and recomputes every hash.
"""

from collections.abc import Iterator

import msgspec

from eventlog.models import Event, FreeText, Stream
from eventlog.store import Sealed, digest_of, head, seal_of


def check_chain(stream_id: int) -> list[str]:
    """A sentence for each event that is missing, moved or altered; none if the log is sound."""
    stream = Stream.objects.get(pk=stream_id)
    texts: dict[int, list[FreeText]] = {}
    for free in stream.texts.all():
        texts.setdefault(free.number, []).append(free)
    faults: list[str] = []
    last_number, last_hash = 0, ""
    for event in stream.events.order_by("number").iterator():
        if event.number != last_number + 1:
            faults.append(_missing(last_number + 1, event.number - 1))
        elif event.hash != digest_of(last_hash + digest_of(event.text)):
            faults.append(f"Event {event.number} does not match its hash: it was altered or moved.")
        else:
            faults.extend(_altered_texts(event, texts.get(event.number, [])))
        last_number, last_hash = event.number, event.hash
        if last_number == stream.head and last_hash != stream.hash:
            faults.append(f"Event {last_number} is not the one that the stream ends on: the log was rewritten.")
    if last_number < stream.head:
        faults.append(_missing(last_number + 1, stream.head))
    elif last_number > head(stream_id):  # Read afresh, since an honest append may have landed meanwhile.
        faults.append(f"Event {last_number} lies past the stream's head: it was not added by an append.")
    return faults


def _altered_texts(event: Event, texts: list[FreeText]) -> Iterator[str]:
    for free in texts:
        if msgspec.json.decode(event.text, type=Sealed).seals.get(free.name) != seal_of(free):
            yield f"The text '{free.name}' of event {event.number} was altered."


def _missing(first: int, last: int) -> str:
    return f"Event {first} is missing." if first == last else f"Events {first} to {last} are missing."
