"""Adding entries to a battle's log."""

import hashlib
import secrets
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import nullcontext, suppress
from typing import Any

from django.contrib.auth.models import AnonymousUser, User
from django.db import transaction

from battles import events
from battles.campaign_port import campaign_port
from battles.entries.clashes import refuse_clash
from battles.log_cache import history_of
from battles.models import Battle
from battles.selectors import log_seen_by, may_have_counted, seen_by
from eventlog.store import StreamMoved
from rules_core.battle.entries import read_entry
from rules_core.consequences import Consequences
from rules_core.documents import Json
from rules_core.engine.ending import is_ending
from rules_core.engine.log import Log, Record
from rules_core.engine.site_dice import with_dice_rolled
from rules_core.refusal import Refusal

MAX_RACES = 50


def readied(log: Log[Any], entry: Json, *, seen: int | None, roll: bool, own: Collection[int] = ()) -> Json:
    """The entry checked against what its sender had seen and, with `roll`, given the dice that it lacks."""
    if seen is not None:
        refuse_clash(log, entry, seen=seen, own=own)
    if not roll:
        return entry
    try:
        read_entry(entry, log.ruleset.battles.actions)
        return with_dice_rolled(log, entry, roll_die)
    except Refusal as refusal:
        raise refusal.at(f"Entry {len(log.records) + 1}") from None


def record_entries(
    *,
    battle: Battle,
    actor: User,
    entries: Sequence[Json] | Callable[[Log[Any]], Sequence[Json]],
    key: str,
    seen: int | None = None,
    own: Collection[int] = (),
    roll: bool = False,
) -> Log[Any]:
    def compose(log: Log[Any]) -> list[Json]:
        given = entries(log) if callable(entries) else entries
        return [readied(log, entry, seen=seen, own=own, roll=roll) for entry in given]

    key = own_key(actor, key)
    for _ in range(MAX_RACES):
        # In this order, so that a twin request landing between the two reads is found by its key, not refused.
        history = history_of(battle)
        log = seen_by(history, battle, actor)
        if earlier := events.number_sent_with(battle, key):
            return log_seen_by(battle, actor).upto(earlier)
        after = preview_by(battle, actor, log, compose(log))
        ends = after.state.ended or (is_ending(after.state) and after.state.pending != log.state.pending)
        if ends and history.sealed:  # Only the end may lay open what the actor cannot see.
            whole = history.log.knowing(history.sealed)
            after = preview_by(battle, actor, whole, compose(whole))
        with suppress(StreamMoved):
            if not (records := after.records[len(log.records) :]):
                return log
            number = _append(battle, records, after=len(log.records), actor=actor, key=key)
            return log_seen_by(battle, actor).upto(number)  # Read back, since a twin's dice may be the ones logged.
    raise Refusal("busy", "The battle is changing too fast to add this. Try again.")


def _append(battle: Battle, records: Sequence[Record], *, after: int, actor: User, key: str) -> int:
    """The number of the last one."""
    last = after + len(records)
    with transaction.atomic() if len(records) > 1 else nullcontext():
        for number, record in enumerate(records, start=after + 1):
            # The last record takes the plain key, so that a repeat finds where the whole batch ended.
            its_key = key if number == last else f"{last - number} before {key}"
            if events.append_record(battle, record, after=number - 1, actor_id=actor.pk, key=its_key) != number:
                raise StreamMoved("A twin of this request was logged first.")
    return last


def roll_die(sides: int) -> int:
    return secrets.randbelow(sides) + 1


def preview(log: Log[Any], entries: Iterable[Json]) -> Log[Any]:
    """The log as these entries would leave it. A refusal names the number that its entry would have had."""
    for entry in entries:
        try:
            log = log.play(entry)
        except Refusal as refusal:
            raise refusal.at(f"Entry {len(log.records) + 1}") from None
    return log


def consequences_of(battle: Battle, log: Log[Any]) -> Consequences | None:
    """What would change in the battle's campaign, if it has one, were this its log."""
    return campaign_port().consequences(battle, log) if battle.campaign_id else None


def preview_by(battle: Battle, user: User | AnonymousUser, log: Log[Any], entries: Sequence[Json]) -> Log[Any]:
    """As `preview`, with whatever the battle's campaign would first strike out."""
    if entries and isinstance(user, User) and may_have_counted(battle, log):
        entries = [*campaign_port().strikes_before(battle, user, log, entries), *entries]
    return preview(log, entries)


def own_key(actor: User, key: str) -> str:
    """Two people's clients may well pick the same key, and neither entry may be lost for it.

    It is hashed because an event can never be erased, and a client may put anything in a key.
    """
    return f"{actor.pk}:{hashlib.sha256(key.encode()).hexdigest()[:32]}"
