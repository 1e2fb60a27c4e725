"""Adding entries to a battle's log, for pages, the API and campaigns. Callers first ask `access.battle_to_log`."""

import hashlib
import secrets
from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext, suppress
from typing import Any

from django.contrib.auth.models import AnonymousUser, User
from django.db import transaction

from battles import events
from battles.campaign_port import campaign_port
from battles.entries.clashes import refuse_clash
from battles.entries.limits import check_entries, check_room
from battles.log_cache import history_of
from battles.models import Battle
from battles.selectors import log_seen_by, may_have_counted, seen_by
from eventlog import store
from rules_core.battle.entries import read_entry
from rules_core.consequences import Consequences
from rules_core.documents import Json
from rules_core.engine.ending import is_ending
from rules_core.engine.log import Log, Record, missions_set
from rules_core.engine.site_dice import with_dice_rolled
from rules_core.refusal import Refusal

MAX_RACES = 50


def record_entries(
    *,
    battle: Battle,
    actor: User,
    entries: Sequence[Json] | Callable[[Log[Any]], Sequence[Json]],
    key: str,
    seen: int | None = None,
    roll: bool = False,
) -> Log[Any]:
    """Logs all of the entries or none, and gives the log as it stood just after them.

    `entries` may be a function that writes them for the log as it stands. They are decided outside the write lock, and
    again if another phone gets in first. A key that this actor has used before adds nothing. `seen` is for
    `refuse_clash`. With `roll`, the site rolls any dice that are missing.
    """

    def played(log: Log[Any]) -> Log[Any]:
        given = entries(log) if callable(entries) else entries
        check_entries(given)
        given = _with_campaign_cards(battle, given)
        if seen is not None:
            for entry in given:
                refuse_clash(log, entry, seen=seen)
        return preview_by(battle, actor, log, [rolled(log, entry) for entry in given] if roll else given)

    key = own_key(actor, key)
    for _ in range(MAX_RACES):
        # In this order, so that a twin request landing between the two reads is found by its key, not refused.
        history = history_of(battle)
        if earlier := store.sent_with(battle.stream_id, key):
            return log_seen_by(battle, actor).upto(earlier.number)
        log = seen_by(history, battle, actor)
        after = played(log)
        ends = after.state.ended or (is_ending(after.state) and after.state.pending != log.state.pending)
        if ends and history.sealed:  # Only the end may lay open what the actor cannot see.
            after = played(history.log.knowing(history.sealed))
        if not (records := after.records[len(log.records) :]):
            return log
        check_room(history, after)
        with suppress(store.StreamMoved):
            _append(battle, records, after=len(log.records), actor=actor, key=key)
            # A log with secrets is read again, since `after` may hold some that are not the actor's to see.
            return log_seen_by(battle, actor).upto(len(after.records)) if after.secretive else after
    raise Refusal("busy", "The battle is changing too fast to add this. Try again.")


def preview_by(battle: Battle, user: User | AnonymousUser, log: Log[Any], entries: Sequence[Json]) -> Log[Any]:
    """As `preview`, under the battle's campaign: it may first strike something out, and it has a say in the mission."""
    if entries and isinstance(user, User) and may_have_counted(battle, log):
        entries = [*campaign_port().strikes_before(battle, user, log, entries), *entries]
    after = preview(log, _with_campaign_cards(battle, entries))
    if battle.campaign_id and _touches_mission(log, after):
        campaign_port().check_mission_change(battle, user, log, after)
    return after


def _with_campaign_cards(battle: Battle, entries: Sequence[Json]) -> Sequence[Json]:
    if not battle.campaign_id:
        return entries
    return [
        campaign_port().with_campaign_cards(battle, entry)
        if isinstance(entry, dict) and entry.get("type") == "set-mission"
        else entry
        for entry in entries
    ]


def _touches_mission(log: Log[Any], after: Log[Any]) -> bool:
    """Even if the same entries put it back."""
    return after.state.mission != log.state.mission or any(missions_set(after.records[len(log.records) :]))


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


def own_key(actor: User, key: str) -> str:
    """The key as this actor's alone, since two people's clients may pick the same one.

    It is hashed because an event can never be erased, and a client may put anything in a key.
    """
    return f"{actor.pk}:{hashlib.sha256(key.encode()).hexdigest()[:32]}"


def roll_die(sides: int) -> int:
    return secrets.randbelow(sides) + 1


def rolled(log: Log[Any], entry: Json) -> Json:
    """The entry with the dice that it lacks, rolled by the site."""
    try:
        read_entry(entry, log.ruleset.battles.actions)
        return with_dice_rolled(log, entry, roll_die)
    except Refusal as refusal:
        raise refusal.at(f"Entry {len(log.records) + 1}") from None


def _append(battle: Battle, records: Sequence[Record], *, after: int, actor: User, key: str) -> None:
    last = after + len(records)
    with transaction.atomic() if len(records) > 1 else nullcontext():
        for number, record in enumerate(records, start=after + 1):
            # The last record takes the plain key, so that a repeat finds where the whole batch ended.
            its_key = key if number == last else f"{last - number} before {key}"
            events.append_record(battle, record, after=number - 1, actor_id=actor.pk, key=its_key)
