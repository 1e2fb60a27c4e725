"""A catalogue's stream: one event for each version."""

import secrets
from collections.abc import Sequence
from datetime import datetime

import msgspec
from django.contrib.auth.models import User

from catalogues.models import Catalogue
from eventlog import store
from eventlog.models import FreeText
from rules_core.refusal import Refusal

STREAM_KIND = "catalogue"
SAVED = "catalogue.saved"
VERSIONS = {SAVED: 1}


class CatalogueSaved(msgspec.Struct, frozen=True):
    """`base` and `edition` are hashes of all the cards, so the log's hash chain protects the figures too."""

    base: str
    edition: str


class CatalogueVersion(msgspec.Struct, frozen=True):
    number: int
    at: datetime
    by: str
    changes: list[str]


def record(catalogue: Catalogue, changes: Sequence[str], *, actor: User) -> None:
    """Saves the catalogue as it now stands, as its next version. The caller holds its lock."""
    event = store.append(
        stream_id=catalogue.stream_id,
        after=catalogue.version,
        name=SAVED,
        body=CatalogueSaved(catalogue.base_id, catalogue.edition_id),
        actor_id=actor.pk,
        key=secrets.token_hex(),
        texts={"changes": msgspec.json.encode(changes).decode()},
    )
    catalogue.version = event.number
    catalogue.save()


def saved_as(catalogue: Catalogue, version: int) -> CatalogueSaved:
    if not 0 < version <= catalogue.version:
        raise Refusal("no_such_version", f"{catalogue.name} has no version {version}. Use 1 to {catalogue.version}.")
    return store.read(catalogue.stream_id, CatalogueSaved, VERSIONS, after=version - 1, upto=version)[0].body


def numbers(catalogue: Catalogue) -> range:
    """The number of every version, the newest first."""
    return range(catalogue.version, 0, -1)


def versions(catalogue: Catalogue, among: Sequence[int] | None = None) -> list[CatalogueVersion]:
    """The newest first. `among` is a slice of `numbers`."""
    if not (among := numbers(catalogue) if among is None else among):
        return []
    events = store.read(catalogue.stream_id, CatalogueSaved, VERSIONS, after=among[-1] - 1, upto=among[0])
    rows = FreeText.objects.filter(stream_id=catalogue.stream_id, number__range=(among[-1], among[0]), name="changes")
    changes = dict(rows.values_list("number", "text"))
    people = User.objects.filter(pk__in={event.actor_id for event in events})
    names: dict[int | None, str] = dict(people.values_list("pk", "username"))
    return [
        CatalogueVersion(
            event.number,
            event.at,
            names.get(event.actor_id, "A former player"),
            msgspec.json.decode(changes.get(event.number, "[]")),
        )
        for event in reversed(events)
    ]
