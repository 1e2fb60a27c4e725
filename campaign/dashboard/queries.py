"""Reads the projection's tables into the dashboard's figures, in the same few queries for any size of club."""

from collections.abc import Iterable, Mapping
from typing import cast

import msgspec
from django.core.exceptions import PermissionDenied
from django.db.models import F, Q, QuerySet
from msgspec.structs import replace

from campaign import selectors
from campaign.dashboard.figures import CampaignFigures, Dashboard, PairingRow, TableRow
from campaign.models import Agenda, Campaign, FixtureRecord, Member, Overview, PastTable
from rules_core.campaign.dashboard.agenda import Duty
from rules_core.campaign.dashboard.highlights import LATEST_BATTLES
from rules_core.campaign.fixtures.fixture import OPEN, PLAYED, Status
from rules_core.campaign.fixtures.teams import allies_name
from rules_core.campaign.standings import Tally
from rules_core.names import listed
from rules_core.refusal import Refusal

MOST_PAIRINGS = 100  # A league of open challenges may never leave round 1.


def summary_of(campaign: Campaign) -> CampaignFigures:
    stored = Overview.objects.filter(campaign=campaign).values_list("summary", flat=True).first()
    return msgspec.convert(stored or {}, CampaignFigures, str_keys=True)


def sees_ladder(summary: CampaignFigures, reader: Member | None) -> bool:
    return not summary.ladder_hidden or bool(reader and reader.organiser)


def check_sees_ladder(summary: CampaignFigures, reader: Member | None) -> None:
    if not sees_ladder(summary, reader):
        raise PermissionDenied("This campaign does not rank its players. Only its organisers see the standings.")


def table_of(campaign: Campaign, after_round: int | None = None) -> list[TableRow]:
    """The standings now, or counting only the games of the rounds up to `after_round`."""
    if after_round is not None and not 1 <= after_round <= campaign.round:
        raise Refusal("bad_round", f"The campaign is in round {campaign.round}. Choose a round from 1 to that.")
    columns = (*Tally.__struct_fields__, "rank", "side", "active", "ranks")
    rows = [
        TableRow(member=number, player=name, **dict(zip(columns, figures, strict=True)))
        for number, name, *figures in selectors.standings_of(campaign).values_list(
            "member__number", "member__name", *columns
        )
    ]
    past = PastTable.objects.filter(campaign=campaign, round=after_round).first() if after_round else None
    if past is None:
        return rows
    now = {row.member: row for row in rows}
    return [
        replace(row, rank=rank, ranks=row.ranks[:after_round], **dict(zip(Tally.__struct_fields__, tally, strict=True)))
        for rank, member, *tally in past.places
        if (row := now.get(member))  # A projection may land between the two reads.
    ]


def fixtures_of(campaign: Campaign) -> QuerySet[FixtureRecord]:
    return FixtureRecord.objects.filter(campaign=campaign)


def pairing_row(fixture: FixtureRecord, names: Mapping[int, str]) -> PairingRow:
    return PairingRow(
        id=fixture.number,
        round=fixture.round,
        members=fixture.teams,
        teams=fixture.side_names or [allies_name([names.get(member, "") for member in team]) for team in fixture.teams],
        name=fixture.name,
        limit=fixture.limit,
        status=cast(Status, fixture.status),
        scores=fixture.scores and tuple(fixture.scores),
        winner=fixture.winner,
        battle=fixture.battle,
        why=fixture.why,
        table=fixture.table,
        date=fixture.date or None,
    )


def dashboard_of(campaign: Campaign, member: Member | None) -> Dashboard:
    summary, fixtures, names = summary_of(campaign), fixtures_of(campaign), selectors.names_in(campaign)

    def rows(records: Iterable[FixtureRecord]) -> list[PairingRow]:
        return [pairing_row(record, names) for record in records]

    agenda = Agenda.objects.filter(member=member).first() if member else None
    upcoming = rows(fixtures.filter(number=(agenda and agenda.next_fixture) or 0)) if member else []
    current = fixtures.filter(Q(round=summary.round) | Q(status__in=OPEN)).exclude(status="declined")
    fought = fixtures.filter(status__in=(*PLAYED, "unreported"))
    table = table_of(campaign)
    own = next((row for row in table if member and row.member == member.number), None)
    # A newcomer has no agenda and no line in the table until the workers catch up.
    playing = member is not None and (
        agenda is None or (own is not None and own.active) or member.number in summary.yet_to_check_in
    )
    duties = msgspec.convert(agenda.duties if agenda else [], list[Duty])
    new = agenda is None or any(duty.kind == "force" and not duty.fixture for duty in duties)
    return Dashboard(
        summary=summary,
        standings=table if sees_ladder(summary, member) else [],
        side=own.side if own else "",
        playing=playing,
        pairings=sorted(rows(current.reverse()[:MOST_PAIRINGS]), key=_by_table),
        recent=rows(fought.order_by(F("place").desc(nulls_first=True), "-number")[:LATEST_BATTLES]),
        next_battle=next(iter(upcoming), None),
        away_from_next_battle=_absentees(upcoming[0], summary, names) if upcoming else "",
        duties=duties,
        needs_force=bool(member and not member.force and new),
    )


def _by_table(game: PairingRow) -> tuple[int, bool, int, int]:
    return game.round, game.table is None, game.table or 0, game.id


def _absentees(game: PairingRow, summary: CampaignFigures, names: Mapping[int, str]) -> str:
    if game.status != "unplayed" or game.round != summary.round or not summary.paired_though_away:
        return ""
    absent = [names[member] for team in game.members for member in team if member in summary.away]
    return f"{listed(absent, 'and')} {'is' if len(absent) == 1 else 'are'} away" if absent else ""


def duties_in(campaign: Campaign) -> dict[str, list[Duty]]:
    """By the name of each member who owes something."""
    agendas = Agenda.objects.filter(campaign=campaign).order_by("member__name").values_list("member__name", "duties")
    return {name: msgspec.convert(duties, list[Duty]) for name, duties in agendas if duties}
