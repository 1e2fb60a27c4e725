"""Recomputes a campaign's standings and crews. This is what the workers run."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

from django.db import transaction
from msgspec.structs import asdict

from campaign import journal
from campaign.models import Campaign, CrewRecord, Member, Projection, Standing
from campaign.selectors import members_by_number
from rules_core.league.season import Season

Row = TypeVar("Row", bound=Projection)


def project(stream_id: int) -> None:
    campaign = Campaign.objects.get(stream=stream_id)
    season = journal.read_season(campaign)
    members = members_by_number(campaign)
    with transaction.atomic():
        _replace(Standing, campaign, list(_standings(campaign, season, members)))
        _replace(CrewRecord, campaign, list(_crews(campaign, season, members)))


def _standings(campaign: Campaign, season: Season, members: Mapping[int, Member]) -> Iterator[Standing]:
    places = season.standings({number: member.name for number, member in members.items()})
    for position, place in enumerate(places):
        member = members[place.player]
        yield Standing(campaign=campaign, member=member, position=position, rank=place.rank, **asdict(place.tally))


def _crews(campaign: Campaign, season: Season, members: Mapping[int, Member]) -> Iterator[CrewRecord]:
    for (member, unit), veteran in season.barracks.veterans.items():
        career = veteran.career
        yield CrewRecord(
            campaign=campaign,
            member=members[member],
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
