"""How a battle is kept in the event log: event N is entry N, with what it did.

People's own words are kept beside the event, so that they can be erased. The event holds a stand-in for each, which
keeps an overridden entry overridden after its reason has gone. Secrets are kept there too, and are read
apart from the records, so that nothing shows one unless it asks.
"""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any, Generic, TypeAlias

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from battles.models import Battle
from battles.sight import Sights
from eventlog import store
from rules_core.battle.entries import FREE_TEXT
from rules_core.battle.hands import Secret
from rules_core.battle.state import Setup
from rules_core.documents import Json
from rules_core.engine.log import Log, Record
from rules_core.forces import F
from rules_core.private_parts import public_start
from rules_core.ruleset import Ruleset

STARTED = "battle.started"
LOGGED = "battle.logged"
VERSION = 1  # Of both. A change to their shape raises it, and upgrades the older events as they are read.
VERSIONS = {STARTED: VERSION, LOGGED: VERSION}
ERASED = "(erased)"
# Each of these, and a side's id, names a text that only that side may read.
SECRETS = "secrets of "
NOTES = "notes on secrets of "  # Kept apart, since they are erased with their author and the secrets are not.

Secrets: TypeAlias = dict[int, tuple[Secret, ...]]  # By the number of their entry.


class Started(Struct, Generic[F], frozen=True):
    """The body of the first event. Every later one is a bare `Record`."""

    record: Record
    setup: Setup[F]
    players: dict[str, int | None]  # By side.


class Stamp(Struct, frozen=True, gc=False):
    """Who logged an entry, and when."""

    actor_id: int | None
    at: datetime


def append_start(stream_id: int, log: Log[F], *, players: dict[str, int | None], actor_id: int) -> None:
    record, texts = _sealed(log.records[0])
    body = Started(record, log.state.setup, players)
    store.append(
        stream_id=stream_id,
        after=0,
        name=STARTED,
        version=VERSION,
        body=body,
        actor_id=actor_id,
        key=STARTED,
        texts=texts,
    )


def append_record(battle: Battle, record: Record, *, after: int, actor_id: int, key: str) -> None:
    """Raises `StreamMoved` if anyone has logged an entry after number `after`, or `key` is used."""
    body, texts = _sealed(record)
    logged = store.append(
        stream_id=battle.stream_id,
        after=after,
        name=LOGGED,
        version=VERSION,
        body=body,
        actor_id=actor_id,
        key=key,
        texts=texts,
    )
    if logged.body is not body:  # The store gave the earlier event of this key, whose dice may differ.
        raise store.StreamMoved("A twin of this request was logged first.")


def read_battle(battle: Battle, ruleset: Ruleset[F], *, upto: int) -> tuple[Log[F], tuple[Stamp, ...], Secrets]:
    """The log of the first `upto` events, who logged each, and apart from them their secrets."""
    figures: Any = ruleset.figures
    [start] = store.read(battle.stream_id, Started[figures], VERSIONS, upto=1)
    later = store.read(battle.stream_id, Record, VERSIONS, after=1, upto=upto)
    return _replayed(ruleset, start, later, store.texts_of(battle.stream_id))


def read_unsaved(events: Sequence[str], texts: Mapping[int, Mapping[str, str]], ruleset: Ruleset[F]) -> Log[F]:
    """The log that these events, as JSON, would give once stored."""
    figures: Any = ruleset.figures
    start = msgspec.json.decode(events[0], type=store.Stored[Started[figures]])
    later = list(map(msgspec.json.Decoder(store.Stored[Record]).decode, events[1:]))
    return _replayed(ruleset, start, later, texts)[0]


def _replayed(
    ruleset: Ruleset[F],
    start: store.Stored[Any],
    later: Sequence[store.Stored[Any]],
    texts: Mapping[int, Mapping[str, str]],
) -> tuple[Log[F], tuple[Stamp, ...], Secrets]:
    first = replace(start.body.record, entry=public_start(start.body.record.entry))  # 1.0.0 logged forces' notes.
    records, stamps, secrets = _opened([replace(start, body=first), *later], texts)
    return Log.replay(ruleset, start.body.setup, records), stamps, secrets


def read_records(battle: Battle, *, after: int, upto: int) -> tuple[list[Record], tuple[Stamp, ...], Secrets]:
    """The same for events `after + 1` to `upto`, which are not the first."""
    events = store.read(battle.stream_id, Record, VERSIONS, after=after, upto=upto)
    return _opened(events, store.texts_of(battle.stream_id, after=after))


def texts_seen_from(sights: Sights, number: int, texts: Mapping[str, str]) -> dict[str, str]:
    """The texts of the event with this number, without the secrets and notes that are out of sight."""
    own = {SECRETS + side for side, sight in sights.items() if number > sight.secrets_after}
    own |= {NOTES + side for side, sight in sights.items() if number > sight.notes_after}
    return {name: text for name, text in texts.items() if name in own or not name.startswith((SECRETS, NOTES))}


def _opened(
    events: Sequence[store.Stored[Any]], texts: Mapping[int, Mapping[str, str]]
) -> tuple[list[Record], tuple[Stamp, ...], Secrets]:
    """The records have their free text put back."""
    records, secrets = [], Secrets()
    for event in events:
        record = event.body
        if own := texts.get(event.number):
            record = replace(record, entry=_with_texts(record.entry, own))
            if held := _secrets(own):
                secrets[event.number] = held
        records.append(record)
    return records, tuple([Stamp(event.actor_id, event.at) for event in events]), secrets


def _sealed(record: Record) -> tuple[Record, dict[str, str]]:
    """The record as its event holds it, and the texts that are kept beside that."""
    entry, texts = _without_texts(record.entry)
    if not texts and not record.secrets:
        return record, texts
    for side in dict.fromkeys(secret.side for secret in record.secrets):
        hand = [secret for secret in record.secrets if secret.side == side]
        texts[SECRETS + side] = msgspec.json.encode([replace(secret, note="") for secret in hand]).decode()
        if notes := {secret.id: secret.note for secret in hand if secret.note}:
            texts[NOTES + side] = msgspec.json.encode(notes).decode()
    return replace(record, entry=entry, secrets=()), texts


def _secrets(texts: Mapping[str, str]) -> tuple[Secret, ...]:
    secrets: list[Secret] = []
    for side in sorted(name.removeprefix(SECRETS) for name in texts if name.startswith(SECRETS)):
        hand = msgspec.json.decode(texts[SECRETS + side], type=list[Secret])
        notes = msgspec.json.decode(texts.get(NOTES + side, "{}"), type=dict[str, str])
        secrets += [replace(secret, note=notes.get(secret.id, "")) for secret in hand]
    return tuple(secrets)


def _has_replacement(entry: Json) -> bool:
    """A game's own entry may have a `with` too, such as the other unit in a collision."""
    return entry["type"] == "correct" and entry["with"] is not None


def _without_texts(entry: Json, path: str = "") -> tuple[Json, dict[str, str]]:
    """The entry with stand-ins, and its texts under names such as `note` and `with.override`."""
    typed = [name for name in FREE_TEXT if (entry.get(name) or "").strip()]
    bare: Json = entry | dict.fromkeys(typed, ERASED)
    texts = {path + name: entry[name] for name in typed}
    for roll, given in entry.get("modifiers", {}).items():
        if given.get("for", "").strip():
            texts[f"{path}modifiers.{roll}"] = given["for"]
            bare["modifiers"] = bare["modifiers"] | {roll: given | {"for": ERASED}}
    if _has_replacement(entry):
        bare["with"], inner = _without_texts(entry["with"], f"{path}with.")
        texts |= inner
    return bare, texts


def _with_texts(entry: Json, texts: Mapping[str, str], path: str = "") -> Json:
    whole: Json = entry | {name: texts[path + name] for name in FREE_TEXT if path + name in texts}
    for roll, given in entry.get("modifiers", {}).items():
        if reason := texts.get(f"{path}modifiers.{roll}"):
            whole["modifiers"] = whole["modifiers"] | {roll: given | {"for": reason}}
    if _has_replacement(entry):
        whole["with"] = _with_texts(entry["with"], texts, f"{path}with.")
    return whole
