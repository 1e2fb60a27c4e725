"""Recomputes a campaign's standings, crews and dashboard. This is what the workers run.

Every row is worked out and compared each time, so the tables never depend on which updates came before.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

import msgspec
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from msgspec import UNSET, to_builtins
from msgspec.structs import asdict, astuple

from campaign import models
from campaign.clock.readings import is_timed
from campaign.crews.chapters import CampaignChapters
from campaign.dashboard.figures import CampaignFigures, MissionInBrief
from campaign.journal import read_season
from campaign.round_dates import date_of
from campaign.territories.drawing import map_of
from legions.careers.chapters import write_chapters
from rules_core.campaign.dashboard.agenda import duties, next_fixtures, round_stage
from rules_core.campaign.dashboard.highlights import latest_tales, leading_titans, muster_of
from rules_core.campaign.dashboard.progress import side_totals, tables_by_round
from rules_core.campaign.fixtures.absences import paired_though_away
from rules_core.campaign.fixtures.wording import limit_in_words
from rules_core.campaign.forces.checks import takes_lists
from rules_core.campaign.forces.seal import is_sealed
from rules_core.campaign.prizes.voting import voting_in_brief
from rules_core.campaign.season import Season
from rules_core.campaign.standings import Place
from rules_core.campaign.war.outcomes import ending_of, open_chapter
from rules_core.campaign.war.tide import tide_of

Columns: TypeAlias = dict[str, Any]  # By column, but for the campaign. Models are too slow to make by the thousand.

# Compares equal before and after storing, although storing turns tuples into lists and may reorder keys.
_fingerprint = msgspec.json.Encoder(order="sorted").encode


class Projected(NamedTuple):
    rows: dict[type[models.Projection], Iterable[Columns]]
    chapters: CampaignChapters


def projected(campaign: models.Campaign) -> Projected:
    """What the tables should hold."""
    season = read_season(campaign)
    members = list(campaign.members.values_list("number", "pk", "name"))
    ids, names = {number: pk for number, pk, _ in members}, {number: name for number, _, name in members}
    tables = list(tables_by_round(season, names))
    rows: dict[type[models.Projection], Iterable[Columns]] = {
        models.Standing: _standings(season, ids, tables),
        models.PastTable: (
            {"round": number, "places": _packed(places)} for number, places in enumerate(tables[:-1], start=1)
        ),
        models.FixtureRecord: _fixtures(season),
        models.Agenda: _agendas(season, ids, names),
        models.CrewRecord: _crews(season, ids),
        models.Overview: [{"summary": to_builtins(_summary(season, names), str_keys=True)}],
    }
    return Projected(rows, CampaignChapters(campaign, season, names))


def project(stream_id: int, *, afresh: bool = False) -> None:
    """`afresh` replaces every row without reading it, for tables that may be damaged."""
    campaign = models.Campaign.objects.get(stream=stream_id)
    rows, chapters = projected(campaign)
    # All is made ready outside the transaction, which on SQLite holds up every writer. The caller's lock keeps the
    # rows still.
    changes = [_Changes(table, campaign, wanted, afresh=afresh) for table, wanted in rows.items()]
    entries = list(chapters)
    with transaction.atomic():
        write_chapters(stream_id, entries)
        for each in changes:
            each.write()


class _Changes:
    """The stored rows of one table that must go, and the rows that are missing. One result changes few."""

    def __init__(
        self, table: type[models.Projection], campaign: models.Campaign, rows: Iterable[Columns], *, afresh: bool
    ) -> None:
        self.table, self.fields = table, [field for field in table._meta.concrete_fields if not field.primary_key]
        columns, database = [field.attname for field in self.fields], connections[DEFAULT_DB_ALIAS]
        whole = ([campaign.pk if name == "campaign_id" else row[name] for name in columns] for row in rows)
        wanted = {_fingerprint(values): values for values in whole}
        stored = table._default_manager.filter(campaign=campaign).order_by()
        self.stale: list[int] = (
            list(stored.values_list("pk", flat=True))
            if afresh
            else [row[0] for row in stored.values_list("pk", *columns) if not wanted.pop(_fingerprint(row[1:]), None)]
        )
        self.fresh = [
            [field.get_db_prep_save(value, database) for field, value in zip(self.fields, values, strict=True)]
            for values in wanted.values()
        ]

    def write(self) -> None:
        """In plain SQL, since the ORM would hold the lock ten times as long."""
        table, quote = self.table._meta.db_table, connection.ops.quote_name
        columns, slots = ", ".join(quote(field.attname) for field in self.fields), ", ".join(["%s"] * len(self.fields))
        with connection.cursor() as cursor:
            if self.stale:
                cursor.executemany(f"DELETE FROM {table} WHERE id = %s", [(pk,) for pk in self.stale])
            if self.fresh:
                cursor.executemany(f"INSERT INTO {table} ({columns}) VALUES ({slots})", self.fresh)


def _packed(places: Sequence[Place[int]]) -> list[tuple[int, ...]]:
    return [(place.rank, place.player, *astuple(place.tally)) for place in places]


def _standings(season: Season, ids: Mapping[int, int], tables: Sequence[Sequence[Place[int]]]) -> Iterator[Columns]:
    # A round in which nothing counts yet would only repeat the one before.
    begun = any(fixture.place and fixture.teams[1] for fixture in season.schedule.in_round(len(tables)))
    ranks = [{place.player: place.rank for place in table} for table in (tables if begun else tables[:-1])]
    for position, place in enumerate(tables[-1]):
        player = season.members[place.player]
        yield {
            "member_id": ids[place.player],
            "position": position,
            "rank": place.rank,
            "side": player.side if player.side in season.settings.sides else "",
            "active": player.active,
            "ranks": [each.get(place.player) for each in ranks],
            **asdict(place.tally),
        }


def _fixtures(season: Season) -> Iterator[Columns]:
    for fixture in season.schedule.fixtures.values():
        yield {
            "number": fixture.id,
            "round": fixture.round,
            "place": fixture.place,
            "teams": fixture.teams,
            "status": fixture.status,
            "scores": fixture.scores,
            "winner": fixture.winner,
            "battle": fixture.battle,
            "why": fixture.paired.why,
            "table": fixture.table,
            "date": fixture.date,
            "name": fixture.paired.name,
            "side_names": list(fixture.side_names),
            "limit": limit_in_words(fixture.paired),
        }


def _agendas(season: Season, ids: Mapping[int, int], names: Mapping[int, str]) -> Iterator[Columns]:
    upcoming = next_fixtures(season)
    for number, owed in duties(season, names).items():
        yield {"member_id": ids[number], "next_fixture": upcoming.get(number), "duties": to_builtins(owed)}


def _summary(season: Season, names: Mapping[int, str]) -> CampaignFigures:
    settings, schedule = season.settings, season.schedule
    fixed, playing = season.missions.get(schedule.round), season.members.active()
    return CampaignFigures(
        mission=MissionInBrief(fixed.mission.name, fixed.mission.summary, fixed.who_is_red) if fixed else UNSET,
        round=schedule.round,
        rounds=settings.rounds,
        limit=settings.limit_in(schedule.round),
        date=date_of(season.dates, schedule.round),
        armoury=season.armoury.settings.armoury or season.armoury.settings.damage,
        finished=schedule.finished,
        timed=is_timed(season),
        challenges=settings.challenges,
        scoring=settings.scoring,
        sides=side_totals(season),
        at_war=settings.at_war,
        ladder_hidden=settings.hide_ladder,
        takes_lists=takes_lists(season),
        lists_sealed=is_sealed(season),
        tide=tide_of(season),
        ending=ending_of(season, names),
        chapter=open_chapter(season, names),
        stage=round_stage(season),
        players=len(playing),
        one_day=settings.one_day,
        timetable=season.timetable,
        yet_to_check_in=season.members.yet_to_check_in(),
        muster=muster_of(season, names),
        away=sorted(season.members.away_in(schedule.round, playing)),
        paired_though_away=len(paired_though_away(season.members, schedule)),
        stakes={fixture.id: name for name, fixture in season.territories.contested(schedule.fixtures).items()},
        tales=latest_tales(season),
        titans=leading_titans(season, names),
        voting=voting_in_brief(season),
        has_awards=bool(season.awards.standing),
        disputes=sum(fixture.status == "disputed" for fixture in schedule.fixtures.values()),
        flags=len(season.barracks.flags()) + len(season.armoury.flags()),
        map=map_of(season, names),
    )


def _crews(season: Season, ids: Mapping[int, int]) -> Iterator[Columns]:
    for (member, unit), veteran in season.barracks.veterans.items():
        career = veteran.career
        yield {
            "member_id": ids[member],
            "unit": unit,
            "name": veteran.name,
            "kind": veteran.kind,
            "experience": career.crew.experience,
            "level": career.level,
            "honours": list(career.crew.written.honours),
            "rolls_owed": career.rolls_owed,
            "alive": career.alive,
            "battles": veteran.battles,
            "kills": veteran.kills,
        }
