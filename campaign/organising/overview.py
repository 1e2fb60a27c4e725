"""What an organiser must see to: open pairings, paperwork, and whatever awaits a ruling."""

from collections.abc import Iterator, Mapping

from django.urls import reverse
from msgspec import Struct

from campaign.dashboard.figures import STATUS_BADGES
from campaign.models import Campaign, Member
from rules_core.league.agenda import duties
from rules_core.league.fixtures import OPEN, Status, Team
from rules_core.league.pairings import Teams
from rules_core.league.season import Season


class WatchedPairing(Struct):
    fixture: int
    round: int
    title: str
    status: Status
    label: str
    why: str
    gap: str


class Debtor(Struct):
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


def overview_of(campaign: Campaign, season: Season, members: Mapping[int, Member]) -> RoundOverview:
    schedule, paired = season.schedule, season.schedule.paired_in(season.schedule.round)
    pairings = [
        WatchedPairing(
            fixture=fixture.id,
            round=fixture.round,
            title=" v ".join(_named(team, members) for team in fixture.teams if team),
            status=fixture.status,
            label=STATUS_BADGES[fixture.status][0],
            why=fixture.paired.why,
            gap=gap_in_words(campaign, season, members, fixture.teams) if fixture.status in OPEN else "",
        )
        for fixture in schedule.fixtures.values()
        if fixture.round == schedule.round or fixture.status in (*OPEN, "provisional", "disputed")
    ]
    pairings.sort(key=lambda game: -game.round)
    names = {number: member.name for number, member in members.items()}
    owed = [Debtor(names[each], [duty.text for duty in due]) for each, due in duties(season, names).items() if due]
    unpaired = [names[number] for number in season.members.active() if number not in paired]
    flags = list(_flags(campaign, season, pairings, names))
    return RoundOverview(schedule.round, schedule.finished, pairings, unpaired, owed, flags)


def gap_in_words(campaign: Campaign, season: Season, members: Mapping[int, Member], teams: Teams) -> str:
    """Empty for a bye, or where a player has entered no force."""
    gap = season.gap(teams, campaign.game.forces)
    if gap is None:
        return ""
    return f"Stronger by {abs(gap):,} points: {_named(teams[gap < 0], members)}." if gap else "Level in strength."


def _named(team: Team, members: Mapping[int, Member]) -> str:
    return " & ".join(members[number].name for number in team)


def _flags(
    campaign: Campaign, season: Season, pairings: list[WatchedPairing], names: Mapping[int, str]
) -> Iterator[AwaitedRuling]:
    for game in pairings:
        if game.status == "disputed":
            yield AwaitedRuling(
                f"{game.title} is disputed.", reverse("campaign:fixture", args=[campaign.pk, game.fixture])
            )
    for doubt in season.barracks.flags():
        yield AwaitedRuling(doubt.text, reverse("campaign:titan", args=[campaign.pk, doubt.member, doubt.unit]))
    for overspend in season.armoury.flags():
        text = f"{names[overspend.member]}’s armoury is overspent. {overspend.text}"
        yield AwaitedRuling(text, reverse("campaign:armoury", args=[campaign.pk]) + f"?member={overspend.member}")
