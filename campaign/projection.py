"""Recomputes a campaign's standings, crews and dashboard. This is what the workers run."""

import json
from collections.abc import Iterator, Mapping, Sequence

from django.db import transaction
from msgspec import to_builtins
from msgspec.structs import asdict

from campaign import journal
from campaign.dashboard.figures import Summary
from campaign.maps import map_of
from campaign.models import (
    Agenda,
    Campaign,
    CrewRecord,
    FixtureRecord,
    Member,
    Overview,
    PastTable,
    Projection,
    Standing,
)
from campaign.selectors import members_by_number
from rules_core.league.agenda import duties, next_fixtures
from rules_core.league.progress import side_totals, tables_by_round
from rules_core.league.season import Season
from rules_core.league.standings import Place


def project(stream_id: int) -> None:
    campaign = Campaign.objects.get(stream=stream_id)
    season = journal.read_season(campaign)
    members = members_by_number(campaign)
    names = {number: member.name for number, member in members.items()}
    tables = list(tables_by_round(season, names))
    rows: dict[type[Projection], Sequence[Projection]] = {
        Standing: list(_standings(campaign, season, members, tables)),
        PastTable: [
            PastTable(campaign=campaign, round=number, places=to_builtins(places))
            for number, places in enumerate(tables[:-1], start=1)
        ],
        FixtureRecord: list(_fixtures(campaign, season)),
        Agenda: list(_agendas(campaign, season, members, names)),
        CrewRecord: list(_crews(campaign, season, members)),
        Overview: [Overview(campaign=campaign, summary=to_builtins(_summary(season, names)))],
    }
    with transaction.atomic():
        for table, wanted in rows.items():
            _replace(table, campaign, wanted)


def _standings(
    campaign: Campaign, season: Season, members: Mapping[int, Member], tables: Sequence[Sequence[Place[int]]]
) -> Iterator[Standing]:
    # A round in which nothing counts yet would only repeat the one before.
    begun = any(fixture.place and fixture.teams[1] for fixture in season.schedule.in_round(len(tables)))
    ranks = [{place.player: place.rank for place in table} for table in (tables if begun else tables[:-1])]
    for position, place in enumerate(tables[-1]):
        player = season.members[place.player]
        yield Standing(
            campaign=campaign,
            member=members[place.player],
            position=position,
            rank=place.rank,
            side=player.side if player.side in season.settings.sides else "",
            active=player.active,
            ranks=[each.get(place.player) for each in ranks],
            **asdict(place.tally),
        )


def _fixtures(campaign: Campaign, season: Season) -> Iterator[FixtureRecord]:
    for fixture in season.schedule.fixtures.values():
        yield FixtureRecord(
            campaign=campaign,
            number=fixture.id,
            round=fixture.round,
            place=fixture.place,
            teams=fixture.teams,
            status=fixture.status,
            scores=fixture.scores,
            winner=fixture.winner,
            battle=fixture.battle,
            why=fixture.paired.why,
        )


def _agendas(
    campaign: Campaign, season: Season, members: Mapping[int, Member], names: Mapping[int, str]
) -> Iterator[Agenda]:
    upcoming = next_fixtures(season)
    for number, owed in duties(season, names).items():
        yield Agenda(
            campaign=campaign, member=members[number], next_fixture=upcoming.get(number), duties=to_builtins(owed)
        )


def _summary(season: Season, names: Mapping[int, str]) -> Summary:
    settings, schedule = season.settings, season.schedule
    return Summary(
        round=schedule.round,
        rounds=settings.rounds,
        limit=settings.limit_in(schedule.round),
        finished=schedule.finished,
        challenges=settings.challenges,
        scoring=settings.scoring,
        sides=side_totals(season),
        disputes=sum(fixture.status == "disputed" for fixture in schedule.fixtures.values()),
        flags=len(season.barracks.flags()) + len(season.armoury.flags()),
        map=map_of(season, names),
    )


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


def _replace(table: type[Projection], campaign: Campaign, rows: Sequence[Projection]) -> None:
    """Writes only the rows that differ, since one result changes few of them."""
    columns = [field.attname for field in table._meta.concrete_fields if not field.primary_key]
    wanted = {_likeness([getattr(row, column) for column in columns]): row for row in rows}
    stored = table._default_manager.filter(campaign=campaign)
    stale = [pk for pk, *values in stored.values_list("pk", *columns) if wanted.pop(_likeness(values), None) is None]
    stored.filter(pk__in=stale).delete()
    table._default_manager.bulk_create(wanted.values(), batch_size=1000)


def _likeness(values: Sequence[object]) -> str:
    """The same before and after storing, which turns tuples into lists and may reorder keys."""
    return json.dumps(values, sort_keys=True, default=str)
