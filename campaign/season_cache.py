"""Loads a campaign's season. Each process keeps those that it saw last, and folds only their newer events.

A battle's result never changes without its campaign hearing of it: by an event, or else by a touch. So a kept
season holds while the hash chain still passes through it and the stream has had no further touch.
"""

import threading
from collections import OrderedDict
from collections.abc import Generator, Iterable
from contextlib import closing
from typing import Any, NamedTuple, Union, cast
from uuid import UUID

import msgspec
from django.db.models import F
from msgspec.structs import replace

from battles.log_cache import history_of
from battles.models import Battle, BattleResult
from campaign.models import Campaign
from eventlog import models as log
from eventlog import store
from rules_core.campaign.events import Event, kinds_of
from rules_core.campaign.fixtures.result_events import Counted, Proposed
from rules_core.campaign.season import Season, season_of
from rules_core.engine.result import Result, UnitResult, result_of

ANY_EVENT: Any = Union[kinds_of(Event)]  # noqa: UP007 - `|` cannot take a tuple
VERSIONS = {str(kind.__struct_config__.tag): 1 for kind in kinds_of(Event)}
EVENTS_KEPT = 10_000  # In all seasons together. The last one read is kept whatever its size.
FEW_BATTLES = 500  # Beyond that, asking for results by name is no quicker than reading all.

_decode_result = msgspec.json.Decoder(Result).decode


class _Kept(NamedTuple):
    season: Season
    hash: str  # Of the chain, at the last event.
    touches: int


_kept: OrderedDict[UUID, _Kept] = OrderedDict()
_kept_lock = threading.Lock()


def read_season(campaign: Campaign) -> Season:
    """From the log and the results scored so far. Other threads share it, so add events only to a `copy`."""
    kept = _kept.get(campaign.pk)
    stream = log.Stream.objects.values_list("head", "hash", F("marks") - F("head"))
    head, chain, touches = stream.get(pk=campaign.stream_id)
    if kept is None or kept.touches != touches:
        season = _loaded(campaign, head)
    elif kept.hash == chain:
        season = kept.season
    else:
        season = _caught_up(campaign, kept, head) or _loaded(campaign, head)
    _keep(campaign, _Kept(season, chain, touches))
    return season


def forget_all() -> None:
    """For checks and rebuilds, which must start from what is stored."""
    with _kept_lock:
        _kept.clear()


def _keep(campaign: Campaign, kept: _Kept) -> None:
    with _kept_lock:
        _kept[campaign.pk] = kept
        _kept.move_to_end(campaign.pk)
        held = sum(len(each.season.events) for each in _kept.values())
        while held > EVENTS_KEPT and len(_kept) > 1:
            held -= len(_kept.popitem(last=False)[1].season.events)


def _loaded(campaign: Campaign, head: int) -> Season:
    events = _events(campaign, 0, head)
    return season_of(events, _counted(latest_results(campaign), events))


def _caught_up(campaign: Campaign, kept: _Kept, head: int) -> Season | None:
    """None if it is better loaded afresh, as when it was read in a transaction that then rolled back."""
    season, known = kept.season, len(kept.season.events)
    if known > head or not log.Event.objects.filter(stream=campaign.stream_id, number=known, hash=kept.hash).exists():
        return None
    events = _events(campaign, known, head)
    battles = {event.battle for event in events if isinstance(event, Counted)}
    battles |= {event.log.battle for event in events if isinstance(event, Proposed) and event.log}
    if len(battles) > FEW_BATTLES:
        return None
    if not battles:
        return season.after(*events)
    others = {battle: result for battle, result in season.results.items() if battle not in battles}
    return season.after(*events, results=others | _counted(latest_results(campaign, battles), events))


def _events(campaign: Campaign, after: int, upto: int) -> list[Event]:
    return [stored.body for stored in store.read(campaign.stream_id, ANY_EVENT, VERSIONS, after=after, upto=upto)]


def _counted(latest: dict[str, Result], events: Iterable[Event]) -> dict[str, Result]:
    """A battle whose last entries are only proposed has the result that its log gave before them."""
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
    """Of whole logs that have ended, with any change that is only proposed."""
    ended = BattleResult.objects.filter(battle__campaign_id=campaign.pk, ended=True)
    wanted = ended if battles is None else ended.filter(battle__in=[UUID(battle) for battle in battles])
    seen: dict[tuple[str, str], UnitResult] = {}
    # A damaged row must not leave the cursor open: closed after a rollback, it would spoil the outer transaction.
    with closing(cast(Generator[Any], wanted.values_list("battle", "text").iterator(200))) as rows:
        return {str(battle): _compact(_decode_result(text), seen) for battle, text in rows}


def _compact(result: Result, seen: dict[tuple[str, str], UnitResult]) -> Result:
    """A Titan is built alike in most of its battles, and sharing those parts nearly halves a season's memory."""
    units = []
    for unit in result.units:
        last = seen.get((unit.name, unit.kind))
        if last and last.berth == unit.berth and last.limits == unit.limits:
            units.append(replace(unit, name=last.name, kind=last.kind, berth=last.berth, limits=last.limits))
        else:
            units.append(unit)
            seen[unit.name, unit.kind] = unit
    return replace(result, units=tuple(units))
