"""Loads a campaign's season for `campaign.journal`. Each process keeps those that it read last.

A kept season is brought up to date by folding only the newer events. That is safe while the stream's hash chain still
passes through it and the stream has not been touched since: a battle's result never changes without its campaign
getting either an event or a touch.
"""

import threading
from collections.abc import Generator, Iterable
from contextlib import closing
from typing import Any, NamedTuple, Union, cast
from uuid import UUID

import msgspec
from cachetools import LRUCache
from django.db.models import F

from battles.log_cache import history_of
from battles.models import Battle, BattleResult
from campaign.models import Campaign
from eventlog import models as log
from eventlog import store
from rules_core.campaign.events import Event
from rules_core.campaign.fixtures.result_events import Counted, Proposed
from rules_core.campaign.kinds import KINDS, VERSIONS
from rules_core.campaign.season import Season, season_of
from rules_core.engine.result import Result, result_of

ANY_EVENT: Any = Union[KINDS]  # noqa: UP007 - `|` cannot take a tuple
EVENTS_KEPT = 10_000  # In all seasons together. The last one read is kept whatever its size.

_decode_result = msgspec.json.Decoder(Result).decode


class _Kept(NamedTuple):
    season: Season
    hash: str  # The hash of its last event.
    touches: int


_kept = LRUCache[UUID, _Kept](EVENTS_KEPT, getsizeof=lambda kept: min(len(kept.season.events), EVENTS_KEPT))
_kept_lock = threading.Lock()


def cached_season(campaign: Campaign) -> Season:
    with _kept_lock:
        kept = _kept.get(campaign.pk)
    stream = log.Stream.objects.values_list("head", "hash", F("marks") - F("head"))
    head, chain, touches = stream.get(pk=campaign.stream_id)
    if kept is None or kept.touches != touches:
        season = _loaded(campaign, head)
    elif kept.hash == chain:
        season = kept.season
    else:
        season = _caught_up(campaign, kept, head) or _loaded(campaign, head)
    with _kept_lock:
        _kept[campaign.pk] = _Kept(season, chain, touches)
    return season


def forget_all() -> None:
    """For checks and rebuilds, which must start from what is stored."""
    with _kept_lock:
        _kept.clear()


def _loaded(campaign: Campaign, head: int) -> Season:
    events = _events(campaign, 0, head)
    return season_of(events, _counted(latest_results(campaign), events))


def _caught_up(campaign: Campaign, kept: _Kept, head: int) -> Season | None:
    """None if the kept season is not a start of the log, as when its transaction was rolled back."""
    season, known = kept.season, len(kept.season.events)
    if known > head or not log.Event.objects.filter(stream=campaign.stream_id, number=known, hash=kept.hash).exists():
        return None
    events = _events(campaign, known, head)
    battles = {event.battle for event in events if isinstance(event, Counted)}
    battles |= {event.log.battle for event in events if isinstance(event, Proposed) and event.log}
    if not battles:
        return season.after(*events)
    others = {battle: result for battle, result in season.results.items() if battle not in battles}
    return season.after(*events, results=others | _counted(latest_results(campaign, battles), events))


def _events(campaign: Campaign, after: int, upto: int) -> list[Event]:
    return [stored.body for stored in store.read(campaign.stream_id, ANY_EVENT, VERSIONS, after=after, upto=upto)]


def _counted(latest: dict[str, Result], events: Iterable[Event]) -> dict[str, Result]:
    """The results that count. Where a battle's last entries are only proposed, that is its result before them."""
    held: dict[str, int] = {}
    for event in events:
        if isinstance(event, Counted):
            held.pop(event.battle, None)
        elif isinstance(event, Proposed) and event.log:
            held[event.log.battle] = event.log.after
    results = {battle: result for battle, result in latest.items() if battle not in held}
    for battle in Battle.objects.filter(pk__in=held):
        earlier = history_of(battle).log.upto(held[str(battle.pk)])
        if earlier.state.ended:
            results[str(battle.pk)] = result_of(earlier.ruleset.battles, earlier.state)
    return results


def latest_results(campaign: Campaign, battles: Iterable[str] | None = None) -> dict[str, Result]:
    """The result of each ended battle by its whole log, including entries that are only proposed."""
    ended = BattleResult.objects.filter(battle__campaign_id=campaign.pk, ended=True)
    wanted = ended if battles is None else ended.filter(battle__in=[UUID(battle) for battle in battles])
    # A damaged row must not leave the cursor open: closed after a rollback, it would spoil the outer transaction.
    with closing(cast(Generator[Any], wanted.values_list("battle", "text").iterator(200))) as rows:
        return {str(battle): _decode_result(text) for battle, text in rows}
