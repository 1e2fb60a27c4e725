"""Recomputes a campaign's standings and crews. This is what the workers run."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from django.db import transaction

from battles.models import BattleResult
from campaign import journal
from campaign.models import Campaign, CrewRecord, Projection, Standing
from rules_core.league.season import Season, season_of
from rules_core.league.standings import standings

Row = TypeVar("Row", bound=Projection)


def project(stream_id: int) -> None:
    campaign = Campaign.objects.get(stream=stream_id)
    events = journal.events_of(campaign)
    ended = BattleResult.objects.filter(battle__campaign_id=campaign.pk, ended=True)
    season = season_of(events, {str(result.battle_id): result.value for result in ended})
    with transaction.atomic():
        _replace(Standing, campaign, list(_standings(campaign, season)))
        _replace(CrewRecord, campaign, list(_crews(campaign, season)))


def _standings(campaign: Campaign, season: Season) -> Iterator[Standing]:
    names = dict(campaign.members.filter(pk__in=season.members).values_list("pk", "name"))
    for position, place in enumerate(standings(names, season.games.values())):
        tally = place.tally
        yield Standing(
            campaign=campaign,
            member_id=place.player,
            position=position,
            rank=place.rank,
            played=tally.played,
            won=tally.won,
            drawn=tally.drawn,
            lost=tally.lost,
            points=tally.points,
            vp_for=tally.vp_for,
            vp_against=tally.vp_against,
        )


def _crews(campaign: Campaign, season: Season) -> Iterator[CrewRecord]:
    for (member, unit), veteran in season.veterans.items():
        career = veteran.career
        yield CrewRecord(
            campaign=campaign,
            member_id=member,
            unit=unit,
            name=veteran.name,
            kind=veteran.kind,
            experience=career.crew.experience,
            level=career.level,
            honours=list(career.crew.sheet.honours),
            rolls_owed=career.rolls_owed,
            alive=career.alive,
            battles=veteran.battles,
            kills=veteran.kills,
        )


def _replace(table: type[Row], campaign: Campaign, rows: Sequence[Row]) -> None:
    """Writes only the rows that differ, since one result changes few of them."""
    columns = [field.attname for field in table._meta.concrete_fields if not field.primary_key]
    wanted = {repr(tuple(getattr(row, column) for column in columns)): row for row in rows}
    stored = table._default_manager.filter(campaign=campaign)
    stale = [pk for pk, *values in stored.values_list("pk", *columns) if wanted.pop(repr(tuple(values)), None) is None]
    stored.filter(pk__in=stale).delete()
    table._default_manager.bulk_create(wanted.values())
