"""What a club talks about between games: who destroyed whom, and which Titans lead."""

from collections.abc import Mapping
from heapq import nsmallest
from itertools import islice

from msgspec import Struct

from rules_core.campaign.crews.veterans import Veteran
from rules_core.campaign.fixtures.fixture import Fixture
from rules_core.campaign.season import Season
from rules_core.names import listed

LEADING_TITANS = 6
MOST_KILLERS = 3  # That one battle's line names.


class LeadingTitan(Struct, frozen=True, kw_only=True):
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


def leading_titans(season: Season, names: Mapping[int, str]) -> list[LeadingTitan]:
    """The living with most experience. Until any has fought, the first that each player has entered."""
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


def losses_told(fixture: Fixture) -> str:
    """As in “Vigil destroyed Jackal and Spite. Anvil fell.” Empty if no unit was lost."""
    units = {unit.id: unit for _, _, unit in fixture.units()}
    victims = {
        unit.id: slain
        for unit in units.values()
        if (slain := list(dict.fromkeys(each.victim for each in unit.earnings if each.victim and each.victim in units)))
    }
    killers = sorted(victims, key=lambda killer: -len(victims[killer]))[:MOST_KILLERS]
    told = [f"{units[by].name} destroyed {listed((units[each].name for each in victims[by]), 'and')}." for by in killers]
    named = {victim for killer in killers for victim in victims[killer]}
    others = [unit.name for unit in units.values() if unit.service.destroyed and unit.id not in named]
    if others:
        told.append(f"{listed(others, 'and') if len(others) <= MOST_KILLERS else f'{len(others)} more'} fell.")
    return " ".join(told)
