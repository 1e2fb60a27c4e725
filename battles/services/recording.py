"""Adding entries to a battle's log."""

import secrets
from collections.abc import Callable, Collection, Sequence
from contextlib import nullcontext, suppress
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction

from battles import events
from battles.clashes import refuse_clash
from battles.log_cache import history_of
from battles.models import Battle
from battles.selectors import log_seen_by, preview_by, seen_by
from battles.services.keys import own_key
from eventlog.store import StreamMoved
from rules_core.battle.ending import is_ending
from rules_core.battle.entries import read_entry
from rules_core.battle.log import Log, Record
from rules_core.battle.rolling import with_dice_rolled
from rules_core.documents import Json
from rules_core.refusal import Refusal

MAX_RACES = 50


def record_entry(
    *, battle: Battle, actor: User, entry: Json, key: str, seen: int | None = None, roll: bool = False
) -> Log[Any]:
    """Logs one entry, and gives the log as it stood just after it. With `roll`, the site rolls its missing dice.

    A key that this actor has used before adds nothing, and gives the log as of that first entry.
    """
    return record_composed(
        battle=battle, actor=actor, compose=lambda log: [readied(log, entry, seen=seen, roll=roll)], key=key
    )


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


def record_entries(*, battle: Battle, actor: User, entries: Sequence[Json], key: str) -> Log[Any]:
    """Logs all of the entries, or none if one is refused."""
    return record_composed(battle=battle, actor=actor, compose=lambda log: entries, key=key)


def record_composed(
    *, battle: Battle, actor: User, compose: Callable[[Log[Any]], Sequence[Json]], key: str
) -> Log[Any]:
    """Logs all or none of the entries that `compose` writes for the log as it stands.

    They are composed and decided outside the write lock; if another phone got in first, they are so again.
    """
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
