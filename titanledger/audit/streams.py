"""Walks the site's logs in flat memory, and names them as people know them."""

from array import array
from collections.abc import Iterator

from django.db.models import QuerySet

from battles.models import Battle
from campaign.models import Campaign
from catalogues.models import Catalogue
from eventlog.models import Stream
from legions.models import Force, Legion

BATCH = 500


def each_of(streams: QuerySet[Stream]) -> Iterator[Stream]:
    """In batches, since a cursor left open on SQLite would pin an old snapshot and fail the next write."""
    last = 0
    while batch := list(streams.filter(pk__gt=last).order_by("pk")[:BATCH]):
        yield from batch
        last = batch[-1].pk


def id_batches(streams: QuerySet[Stream], size: int) -> Iterator[list[int]]:
    """The ids are read at once, 8 bytes each, since asking for each batch would search a campaign's battles anew."""
    ids = array("q", streams.order_by("pk").values_list("pk", flat=True).iterator())
    return (ids[start : start + size].tolist() for start in range(0, len(ids), size))


def name_of(stream: Stream) -> str:
    for model in (Battle, Campaign, Force, Legion, Catalogue):
        if owner := model._default_manager.filter(stream=stream).first():
            return f"{stream.kind} “{owner}” ({owner.pk})"
    return str(stream)
