"""Reads what fought in a campaign's battles. A battle's first entry never changes, so each process reads it once."""

import threading
from collections.abc import Iterable, Iterator
from functools import lru_cache

import msgspec
from cachetools import LRUCache
from msgspec import Raw, Struct

from battles.events import VERSIONS
from battles.models import Battle
from campaign.models import Campaign
from catalogues.models import game_of
from eventlog import store
from rules_core.campaign.fixtures.events import Engaged
from rules_core.campaign.fixtures.fixture import Fixture
from rules_core.campaign.statistics.games import BattleOpening, Lists
from rules_core.force_groups import UnitGroups, groups_among
from rules_core.refusal import Refusal

BATTLES_KEPT, FORCES_KEPT = 20_000, 512

_kept = LRUCache[tuple[str, str], BattleOpening](BATTLES_KEPT)  # By the edition of the cards, and the battle.
_kept_lock = threading.Lock()


# These are the parts of `battles.events.Started` that are needed. Skipping its figures saves most of the reading.
class _Side(Struct):
    id: str
    force: Raw


class _Entry(Struct):
    sides: list[_Side]


class _Record(Struct):
    entry: _Entry


class _Setup(Struct):
    options: dict[str, str]


class _Started(Struct):
    record: _Record
    setup: _Setup


@lru_cache(FORCES_KEPT)
def groups_in(edition: str, force_json: bytes) -> UnitGroups:
    """Empty for a force that these cards cannot read, which then counts as no list."""
    try:
        return game_of(edition).forces.unit_groups(msgspec.json.decode(force_json))
    except Refusal:
        return {}


def openings_of(campaign: Campaign, fixtures: Iterable[Fixture]) -> dict[str, BattleOpening]:
    edition, by_battle = campaign.edition_id, {each.battle: each for each in fixtures if each.battle}
    with _kept_lock:
        openings = {battle: kept for battle in by_battle if (kept := _kept.get((edition, battle)))}
    if missing := by_battle.keys() - openings.keys():
        for battle, started in _starts(campaign, missing):
            openings[battle] = _opening(campaign, by_battle[battle], started)
        with _kept_lock:
            _kept.update({(edition, battle): openings[battle] for battle in missing})
    return openings


def _starts(campaign: Campaign, battles: set[str]) -> Iterator[tuple[str, _Started]]:
    for battle, stream_id in Battle.objects.filter(campaign_id=campaign.pk).values_list("pk", "stream"):
        if str(battle) in battles:
            yield str(battle), store.read(stream_id, _Started, VERSIONS, upto=1)[0].body


def _opening(campaign: Campaign, fixture: Fixture, started: _Started) -> BattleOpening:
    forces = {side.id: groups_in(campaign.edition_id, bytes(side.force)) for side in started.record.entry.sides}
    mission = campaign.game.forces.missions().find(started.setup.options.get("mission", ""))
    lists = _lists(fixture, fixture.engaged, forces) if fixture.engaged else {}
    return BattleOpening(lists, mission.name if mission and not mission.stands_for_none else None)


def _lists(fixture: Fixture, engaged: Engaged, forces: dict[str, UnitGroups]) -> Lists:
    """Parts each side's force among its players, leaving out stand-ins."""
    lists = {}
    for side, team in zip(engaged.sides, fixture.teams, strict=True):
        groups = forces[side]
        owners = {unit: engaged.owners.get(unit) for unit in groups} if engaged.owners else {}
        for member in team:
            own = [unit for unit, owner in owners.items() if owner and owner[0] == member and owner[1]]
            if units := own if owners else list(groups):
                lists[member] = groups_among(groups, units)
    return lists
