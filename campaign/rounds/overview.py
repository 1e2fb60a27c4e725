"""What an organiser must see to: open pairings, paperwork, and whatever awaits a ruling."""

from collections.abc import Iterable, Iterator

from django.urls import reverse
from msgspec import Struct

from campaign.dashboard.figures import STATUS_BADGES
from campaign.models import Campaign
from rules_core.campaign.dashboard.agenda import duties
from rules_core.campaign.fixtures.absences import paired_though_away
from rules_core.campaign.fixtures.events import Paired
from rules_core.campaign.fixtures.fixture import OPEN, Fixture, Status
from rules_core.campaign.fixtures.wording import Names, faults_in, outcome_of, team_name, team_names, title_of
from rules_core.campaign.forces.seal import NO_SEAL, Seal
from rules_core.campaign.rounds import lineups
from rules_core.campaign.rounds.tables import open_games, table_notes
from rules_core.campaign.season import Season
from rules_core.names import listed

UNSETTLED: tuple[Status, ...] = (*OPEN, "provisional", "disputed")


class WatchedPairing(Struct):
    """`outcome` is empty until there is one. `awaiting` are the teams that have yet to confirm it."""

    fixture: int
    round: int
    title: str
    status: Status
    outcome: str
    awaiting: list[str]
    why: str
    gap: str
    faults: list[str]  # Of the forces that took the field.
    table: int | None

    @property
    def can_move(self) -> bool:
        return self.table is not None and self.status in OPEN

    @property
    def badge(self) -> tuple[str, str]:
        return STATUS_BADGES[self.status]


class Debtor(Struct):
    member: int
    name: str
    lines: list[str]


class AwaitedRuling(Struct):
    text: str
    address: str


class RoundOverview(Struct):
    round: int
    finished: bool
    pairings: list[WatchedPairing]  # This round's, then earlier ones that are not settled.
    unpaired: list[str]
    owed: list[Debtor]
    flags: list[AwaitedRuling]
    away: list[str]
    table_notes: list[str]  # Tables that are shared, and fixed ones that were not given.

    @property
    def done(self) -> int:
        return sum(game.status not in UNSETTLED for game in self.pairings)

    @property
    def unplayed(self) -> int:
        return sum(game.status in OPEN for game in self.pairings)


def overview_of(
    campaign: Campaign, season: Season, names: Names, *, gaps: bool = True, seal: Seal = NO_SEAL
) -> RoundOverview:
    schedule, paired = season.schedule, season.schedule.paired_in(season.schedule.round)
    pairings = [
        _watched(names, fixture, seal)
        for fixture in schedule.fixtures.values()
        if not fixture.offer and (fixture.round == schedule.round or fixture.status in UNSETTLED)
    ]
    pairings.sort(key=lambda game: -game.round)
    if gaps and not seal.on:
        note_gaps(campaign, season, names, pairings)
    owed = [
        Debtor(each, names[each], [duty.discreet_text if seal.hides(each) else duty.text for duty in due])
        for each, due in duties(season, names).items()
        if due
    ]
    unpaired = [names[number] for number in season.members.present_in(schedule.round) if number not in paired]
    away = [names[number] for number in season.members.away_in(schedule.round, season.members.active())]
    flags = list(_flags(campaign, season, pairings, names))
    flags += [] if seal.on else _flags_of_titans(campaign, season, names)
    notes = table_notes(season, open_games(season, schedule.round), names)
    return RoundOverview(schedule.round, schedule.finished, pairings, unpaired, owed, flags, away, notes)


def note_gaps(campaign: Campaign, season: Season, names: Names, pairings: Iterable[WatchedPairing]) -> None:
    """Each costs a check of both forces, so a page asks only for those that it shows."""
    for game in pairings:
        if game.status in OPEN:
            fixture = season.schedule.fixtures[game.fixture]
            game.gap = gap_in_words(campaign, season, names, fixture.paired, fixture)


def gap_in_words(
    campaign: Campaign, season: Season, names: Names, paired: Paired, fixture: Fixture | None = None
) -> str:
    """Empty for a bye, or where a player has entered no force."""
    paired = fixture.paired if fixture else paired  # A draft's has no limit of its own.
    teams, gap = paired.teams, lineups.gap(season, campaign.game.forces, paired, fixture)
    if gap is None:
        return ""
    stronger = team_names(fixture, names)[gap < 0] if fixture else team_name(teams[gap < 0], names)
    return f"Stronger by {abs(gap):,} points: {stronger}." if gap else "Level in strength."


def _watched(names: Names, fixture: Fixture, seal: Seal) -> WatchedPairing:
    teams = team_names(fixture, names)
    return WatchedPairing(
        fixture=fixture.id,
        round=fixture.round,
        title=title_of(fixture, names),
        status=fixture.status,
        outcome=outcome_of(fixture, names) if fixture.scores or fixture.winner is not None else "",
        awaiting=[teams[team] for team in fixture.yet_to_agree()] if fixture.status == "provisional" else [],
        why=fixture.paired.why,
        table=fixture.table,
        gap="",
        faults=[] if seal.hides_battle(fixture) else faults_in(fixture.faults, names),
    )


def _mending(campaign: Campaign, season: Season, fixture: Fixture, names: Names) -> AwaitedRuling:
    absent = listed([names[member] for member in season.members.away_in(fixture.round, fixture.members)], "and")
    cause = f"{title_of(fixture, names)} is paired, with {absent} away"
    if len(fixture.members) > 2 or fixture.paired.name or fixture.paired.limit:
        return AwaitedRuling(
            f"{cause}. Change its teams.", reverse("campaign:rearrange", args=[campaign.pk, fixture.id])
        )
    return AwaitedRuling(f"{cause}. Mend the pairings.", reverse("campaign:pair", args=[campaign.pk, fixture.round]))


def _flags(campaign: Campaign, season: Season, pairings: list[WatchedPairing], names: Names) -> Iterator[AwaitedRuling]:
    for fixture in paired_though_away(season.members, season.schedule):
        yield _mending(campaign, season, fixture, names)
    for game in pairings:
        if game.status == "disputed":
            yield AwaitedRuling(
                f"{game.title} is disputed.", reverse("campaign:rule", args=[campaign.pk, game.fixture])
            )
    for fixture in season.schedule.fixtures.values():
        for proposal in (each for each in fixture.proposals.values() if not each.disputes):
            text = f"{names[proposal.member]} proposes a change to {title_of(fixture, names)}."
            yield AwaitedRuling(text, reverse("campaign:fixture", args=[campaign.pk, fixture.id]))


def _flags_of_titans(campaign: Campaign, season: Season, names: Names) -> Iterator[AwaitedRuling]:
    for doubt in season.barracks.flags():
        yield AwaitedRuling(doubt.text, reverse("campaign:titan", args=[campaign.pk, doubt.member, doubt.unit]))
    for overspend in season.armoury.flags():
        text = f"{names[overspend.member]}’s armoury is overspent. {overspend.text}"
        yield AwaitedRuling(text, reverse("campaign:armoury", args=[campaign.pk]) + f"?member={overspend.member}")
