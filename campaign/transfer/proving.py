"""Replays a campaign file's logs in memory, so that a bad file is refused before anything is written."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

import msgspec

from battles.events import read_unsaved
from campaign.season_cache import ANY_EVENT
from campaign.transfer.campaign_file import PackedBattle, PackedCampaign, PackedEvent, PackedSeat, damaged, portable
from eventlog import store
from rules_core.battle_files.files import read_battle, write_battle
from rules_core.campaign.season import Season, season_of
from rules_core.engine.result import Result, result_of
from rules_core.refusal import Refusal
from rules_core.registry import ruleset_named

EVENTS_A_BATCH = 200
TEXT_A_BATCH = 2**20  # Characters: a few photographs.


class ProvenBattle(NamedTuple):
    id: str
    title: str
    began: datetime
    seats: list[PackedSeat]
    batches: list[store.Batch]
    result: Result


def proven_battle(packed: PackedBattle, ruleset: str) -> ProvenBattle:
    batches = sealed(packed.events)
    texts = {number: event.texts for number, event in enumerate(packed.events, start=1)}
    log = read_unsaved([text for batch in batches for _, _, text, _ in batch.events], texts, ruleset_named(ruleset))
    try:
        read_battle(write_battle(log))  # Its events deserve no more trust than an export's.
    except Refusal as refusal:
        raise Refusal("damaged", f"The battle “{packed.title[:200]}” is damaged or too large: {refusal}") from None
    if [seat.side for seat in packed.seats] != [side.id for side in log.state.setup.sides]:
        raise damaged()
    result = result_of(log.ruleset.battles, log.state)
    return ProvenBattle(packed.id, packed.title, packed.events[0].at, packed.seats, batches, result)


def proven_season(packed: PackedCampaign, batches: Sequence[store.Batch], battles: Sequence[ProvenBattle]) -> Season:
    decode = msgspec.json.Decoder(store.Stored[ANY_EVENT]).decode
    events = [decode(text).body for batch in batches for _, _, text, _ in batch.events]
    season = season_of(events, {battle.id: battle.result for battle in battles if battle.result.ended})
    teams = (seat.members for battle in battles for seat in battle.seats)
    if list(season.members) != list(range(1, len(packed.members) + 1)):
        raise damaged()
    if not all(team and season.members.keys() >= set(team) for team in teams):
        raise damaged()
    return season


def sealed(events: Sequence[PackedEvent]) -> list[store.Batch]:
    """A whole log, in batches that are each quick to write."""
    if len({event.key for event in events if event.key}) < len(events):
        raise damaged()
    fresh = [
        store.NewEvent(each.name, each.version, portable(each.name, each.body), None, each.key, each.texts, each.at)
        for each in events
    ]
    batches: list[store.Batch] = []
    for part in _in_parts(fresh):
        batches.append(store.batch_after(batches[-1].ends if batches else store.EMPTY, part))
    return batches


def _in_parts(events: Sequence[store.NewEvent]) -> Iterator[list[store.NewEvent]]:
    part: list[store.NewEvent] = []
    size = 0
    for event in events:
        part.append(event)
        size += sum(map(len, event.texts.values()))
        if len(part) == EVENTS_A_BATCH or size > TEXT_A_BATCH:
            yield part
            part, size = [], 0
    if part:
        yield part
