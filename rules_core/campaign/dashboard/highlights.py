"""What a club talks about between games: who destroyed whom, and which Titans lead."""

from collections.abc import Mapping
from heapq import nlargest, nsmallest
from itertools import islice

from msgspec import Struct

from rules_core.campaign.crews.veterans import Veteran
from rules_core.campaign.fixtures.fixture import Fixture
from rules_core.campaign.forces.seal import is_sealed
from rules_core.campaign.season import Season
from rules_core.names import listed, name_key

LEADING_TITANS = 6
LATEST_BATTLES = 6
MOST_NAMED = 3  # Killers in a battle's line, and victims of each.


class LeadingTitan(Struct, kw_only=True):
    """`life` and `began` tell it from the Titans that had its unit's id before."""

    member: int
    player: str
    side: str
    unit: str
    life: int
    began: int
    name: str
    kind: str
    level: str
    experience: int
    battles: int
    kills: int


class Tale(Struct, frozen=True):
    side: str  # The winner's, if any.
    losses: str


class Recruit(Struct, frozen=True):
    member: int
    player: str
    side: str
    has_force: bool


def leading_titans(season: Season, names: Mapping[int, str]) -> list[LeadingTitan]:
    """The living with most experience. Until any has fought, the first that each player has entered."""
    if is_sealed(season):
        return []
    living = [veteran for veteran in season.barracks.veterans.values() if veteran.career.alive]
    leaders = nsmallest(LEADING_TITANS, living, key=_precedence)
    if not leaders:
        entered = (_first_entered(season, member) for member in season.members.active())
        leaders = list(islice(filter(None, entered), LEADING_TITANS))
    return [
        LeadingTitan(
            member=each.member,
            player=names[each.member],
            side=season.members[each.member].side,
            unit=each.unit,
            life=each.life,
            began=each.began,
            name=each.name,
            kind=each.kind,
            level=each.career.level,
            experience=each.career.crew.experience,
            battles=each.battles,
            kills=each.kills,
        )
        for each in leaders
    ]


def _precedence(veteran: Veteran) -> tuple[int, int, str, int, str]:
    return -veteran.career.crew.experience, -veteran.kills, veteran.name, veteran.member, veteran.unit


def _first_entered(season: Season, member: int) -> Veteran | None:
    entered = (season.barracks.find(member, unit) for unit in season.barracks.entered(member))
    return next((veteran for veteran in entered if veteran and veteran.career.alive), None)


def latest_tales(season: Season) -> dict[int, Tale]:
    """By fixture, for the battles that counted last."""
    fought = season.schedule.played()
    return {
        fixture.id: Tale(
            "" if fixture.winner is None else fixture.sides[fixture.winner],
            "" if is_sealed(season) else _losses_told(fixture),
        )
        for fixture in nlargest(LATEST_BATTLES, fought, key=lambda each: (each.place or 0, each.id))
    }


def muster_of(season: Season, names: Mapping[int, str]) -> list[Recruit]:
    """Who is ready to fight, by name. Empty once a battle has a result, as there is then more to tell."""
    if season.schedule.played():
        return []
    playing = sorted(season.members.active(), key=lambda member: name_key(names[member]))
    return [Recruit(each, names[each], season.members[each].side, bool(season.members[each].force)) for each in playing]


def _losses_told(fixture: Fixture) -> str:
    """As in “Vigil destroyed Jackal and Spite. Anvil fell.” Empty if no unit was lost."""
    units = {unit.id: unit for _, _, unit in fixture.units()}
    kills = dict.fromkeys((unit.id, each.victim) for unit in units.values() for each in unit.earnings)
    victims: dict[str, list[str]] = {}
    for killer, victim in kills:
        if victim and victim in units:
            victims.setdefault(killer, []).append(victim)
    killers = sorted(victims, key=lambda killer: -len(victims[killer]))[:MOST_NAMED]
    told = [f"{units[by].name} destroyed {_some([units[each].name for each in victims[by]])}." for by in killers]
    named = {victim for killer in killers for victim in victims[killer]}
    others = [unit.name for unit in units.values() if unit.service.destroyed and unit.id not in named]
    return " ".join([*told, f"{_some(others)} fell."] if others else told)


def _some(names: list[str]) -> str:
    shown = names if len(names) <= MOST_NAMED + 1 else [*names[:MOST_NAMED], f"{len(names) - MOST_NAMED} more"]
    return listed(shown, "and")
