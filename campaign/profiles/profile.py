"""A player's page as data. It is made from the log, where nothing is private, and their legion's name and colours."""

from collections.abc import Iterable, Mapping
from typing import Literal, TypeAlias

from msgspec import Struct

from campaign.crews.portraits import appearances, colours_in, life_key, veterans_of
from campaign.dashboard.figures import STATUS_BADGES
from campaign.list_guards.seal import seal_for
from campaign.models import Enrolment, Member
from legions.showcase.colours import DEFAULT_COLOURS, Colours
from legions.showcase.portraits import Portrait
from rules_core.campaign.fixtures.fixture import PLAYED, Fixture, Status
from rules_core.campaign.fixtures.wording import team_names
from rules_core.campaign.forces.checks import checked_list
from rules_core.campaign.season import Season
from rules_core.campaign.standings import Tally
from rules_core.crews.chapters import outcome_for

Outcome: TypeAlias = Literal["won", "drew", "lost", ""]


class PlayersTitan(Struct, frozen=True, kw_only=True):
    unit: str
    life: int
    name: str
    kind: str
    princeps: str
    portrait: Portrait
    experience: int
    level: str
    honours: list[str]
    battles: int
    kills: int
    lost: bool


class PlayersGame(Struct, frozen=True, kw_only=True):
    """`scores` has the player's own first. Only a game that was fought has an `outcome`."""

    fixture: int
    round: int
    date: str | None
    opponents: tuple[int, ...]
    against: str
    status: Status
    outcome: Outcome
    scores: tuple[int, int] | None
    awarded: bool  # A bye, or an opponent's forfeit.
    experience_alone: bool

    @property
    def badge(self) -> tuple[str, str]:
        return STATUS_BADGES[self.status]


class Rivalry(Struct, frozen=True):
    """The player's games against whoever is reading."""

    won: int
    drawn: int
    lost: int


class Profile(Struct, frozen=True, kw_only=True):
    """`facts` are those of the force, such as its Legio. With no standing, `rank` and `record` are null.

    So is `rank` where the ladder is hidden from the reader.
    """

    member: int
    name: str
    organiser: bool
    playing: bool
    away: list[int]  # Of this round and later ones.
    side: str
    colours: Colours
    legion: str
    force: str
    sealed: bool  # Their list is kept from the reader, so `legion`, `force`, `facts` and `titans` are empty.
    facts: dict[str, str]
    rank: int | None
    record: Tally | None
    against_you: Rivalry | None
    territories: list[str]  # Their own.
    sides_territories: list[str]  # Those that their side holds as a whole.
    titans: list[PlayersTitan]  # Those in service, most experienced first, and then the lost.
    games: list[PlayersGame]  # Latest first.

    @property
    def parade(self) -> list[Portrait]:
        """The leading Titan stands in the middle."""
        leading = [titan.portrait for titan in self.titans if not titan.lost][:3]
        return [*leading[1:2], *leading[:1], *leading[2:]]

    @property
    def kills(self) -> int:
        return sum(titan.kills for titan in self.titans)


def profile_of(place: Member, season: Season, names: Mapping[int, str], reader: Member | None) -> Profile:
    player, sealed = season.members[place.number], seal_for(season, reader).hides(place.number)
    force = None if sealed else checked_list(season, place.campaign.game.forces, place.number).report
    standing = next((each for each in season.standings(names) if each.player == place.number), None)
    fixtures = (each for each in season.schedule.fixtures.values() if place.number in each.members and not each.offer)
    games = [_game(each, place.number, names) for each in sorted(fixtures, key=_when, reverse=True)]
    sees_ladder = not season.settings.hide_ladder or (reader is not None and reader.organiser)
    land = season.territories.held_by(place.number)
    own = [name for name in land if season.territories.holder(name).member == place.number]
    return Profile(
        member=place.number,
        name=place.name,
        organiser=place.organiser,
        playing=player.active,
        away=sorted(number for number in player.away if number >= season.schedule.round),
        side=player.side if player.side in season.settings.sides else "",
        colours=colours_in(place.campaign).get(place.number, DEFAULT_COLOURS),
        legion="" if sealed else _legion_name(place),
        force=force.name if force else "",
        sealed=sealed,
        facts=dict(force.facts) if force else {},
        rank=standing.rank if standing and sees_ladder else None,
        record=standing.tally if standing else None,
        against_you=_rivalry(game for game in games if reader and reader.number in game.opponents),
        territories=own,
        sides_territories=[name for name in land if name not in own],
        titans=[] if sealed else _titans(place, season),
        games=games,
    )


def _legion_name(place: Member) -> str:
    """Of the legion whose colours they show."""
    return Enrolment.objects.filter(member=place).values_list("titan__legion__name", flat=True).last() or ""


def _when(fixture: Fixture) -> tuple[int, bool, str, int]:
    return fixture.round, fixture.place is None, fixture.date, fixture.place or fixture.id


def _game(fixture: Fixture, member: int, names: Mapping[int, str]) -> PlayersGame:
    team, scores, fought = fixture.team_of(member) or 0, fixture.scores, fixture.status in PLAYED
    return PlayersGame(
        fixture=fixture.id,
        round=fixture.round,
        date=fixture.date or None,
        opponents=fixture.teams[1 - team],
        against=team_names(fixture, names)[1 - team],
        status=fixture.status,
        outcome=outcome_for(team, fixture.winner) if fought else "",
        scores=(scores[team], scores[1 - team]) if scores else None,
        awarded=not fought and fixture.winner == team,
        experience_alone=member in fixture.unscored,
    )


def _rivalry(games: Iterable[PlayersGame]) -> Rivalry | None:
    outcomes = [game.outcome for game in games if game.outcome]
    return Rivalry(outcomes.count("won"), outcomes.count("drew"), outcomes.count("lost")) if outcomes else None


def _titans(place: Member, season: Season) -> list[PlayersTitan]:
    veterans = veterans_of(season.barracks, place.number)
    shown = appearances(place.campaign, veterans)
    titans = [
        PlayersTitan(
            unit=veteran.unit,
            life=veteran.life,
            name=veteran.name,
            kind=veteran.kind,
            princeps=shown[life_key(veteran)].princeps,
            portrait=shown[life_key(veteran)].portrait,
            experience=veteran.career.crew.experience,
            level=veteran.career.level,
            honours=[str(honour) for honour in veteran.career.crew.honours],
            battles=veteran.battles,
            kills=veteran.kills,
            lost=veteran.closed,
        )
        for veteran in veterans
    ]
    return sorted(titans, key=lambda titan: (titan.lost, -titan.experience, -titan.kills))
