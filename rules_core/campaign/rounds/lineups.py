"""Who marches for each player in a pairing, what is wrong with that, and how strong it is."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from rules_core.campaign.armoury.refits import outfit
from rules_core.campaign.fixtures.events import Paired
from rules_core.campaign.fixtures.fixture import Fixture
from rules_core.campaign.force_cache import kept_by_force
from rules_core.campaign.season import Season
from rules_core.crews.bought_honours import honour_price
from rules_core.documents import Json
from rules_core.missions.card import name_of
from rules_core.private_parts import public_part
from rules_core.ruleset import ForceRules

MOST_FAULTS = 20  # The most that are listed for one force.


def idle_wrecks(season: Season, fixture: Fixture | None, member: int) -> set[str]:
    """The member's wrecks, less any that they ticked for this pairing while it was one."""
    armoury = season.armoury
    if not armoury.settings.armoury:
        return set()
    return armoury.stores[member].wrecks().keys() - armoury.ticked_wrecks.get(
        (fixture.id if fixture else 0, member), set()
    )


def has_chosen(fixture: Fixture | None, member: int) -> bool:
    """Whether the member chose their own line-up. If so, nobody else may add to it."""
    return fixture is not None and member in fixture.marching and member not in fixture.pencilled


def lineup(season: Season, fixture: Fixture | None, member: int, units: Collection[str]) -> list[str]:
    """The default line-up from `units`: those chosen earlier, or else all of them, leaving out wrecks.

    A force of nothing but wrecks marches whole, since a battle needs two sides.
    """
    wrecks, earlier = idle_wrecks(season, fixture, member), fixture.marching.get(member, ()) if fixture else ()
    fit = [unit for unit in units if unit not in wrecks]
    return [unit for unit in fit if unit in earlier] or fit or list(units)


def broken_rules(rules: ForceRules[Any], force: Json, limit: int | None, mission: object = None) -> list[str]:
    """The faults that the opponent may know of. A round's limit takes the place of the list's own."""
    faults = rules.check(public_part(force), mission=name_of(mission)).faults
    return [fault.message for fault in faults if not (limit and fault.code == "over_limit")][:MOST_FAULTS]


def shortfall(points: int, floor: int | None, limit: int | None) -> list[str]:
    """The fault of being under the floor. A battle whose limit is lower than the floor has none."""
    if floor is None or points >= floor or (limit and limit < floor):
        return []
    return [f"{points:,} points is {floor - points:,} under the floor of {floor:,}."]


def faults_of(
    rules: ForceRules[Any], force: Json, limit: int | None, mission: object = None, *, floor: int | None
) -> tuple[str, ...]:
    """`broken_rules`, after any shortfall, or excess over the limit, which may be the round's or the battle's own."""
    points = rules.check(public_part(force)).points
    over = limit and points > limit and f"{points:,} points is {points - limit:,} over the limit of {limit:,}."
    return (*([over] if over else []), *shortfall(points, floor, limit), *broken_rules(rules, force, limit, mission))


def gap(season: Season, rules: ForceRules[Any], paired: Paired, fixture: Fixture | None) -> int | None:
    """How much stronger team 0 is than team 1, in points. None for a bye, or if a player has entered no force."""
    teams = paired.teams
    chosen = fixture.forces if fixture else {}
    if not teams[1] or not all(member in chosen or season.members[member].force for member in teams[0] + teams[1]):
        return None
    first, second = (
        sum(_strength(season, rules, member, season.limit_for(member, paired), fixture) for member in team)
        for team in teams
    )
    return first - second


class _Price(NamedTuple):
    points: int
    crewed: bool


@kept_by_force
def _prices(rules: ForceRules[Any], force: Json) -> Mapping[str, _Price]:
    """By unit."""
    return {line.id: _Price(line.points, line.crewed) for line in rules.check(force).units}


def _strength(season: Season, rules: ForceRules[Any], member: int, limit: int | None, fixture: Fixture | None) -> int:
    """What marches, with its honours, plus the armoury. Until a player chooses, no more than the limit marches."""
    armoury, store = season.armoury, season.armoury.stores[member]
    chosen = fixture.forces.get(member) if fixture else None
    lines = _prices(rules, force) if (force := chosen or store.force) else {}
    owners = fixture.engaged.owners.values() if fixture and fixture.engaged else ()
    fielded = [unit for owner, unit in owners if owner == member and unit in lines]
    units = fielded or lineup(season, fixture, member, lines)
    points = sum(armoury.worth(member, unit, lines[unit].points) for unit in units)
    if limit and not (fielded or (fixture and member in fixture.marching)):
        points = min(points, limit)
    honours = sum(_price_of_honours(season, member, unit) for unit in units if lines[unit].crewed)
    dues = store.dues(outfit(armoury, member, rules, chosen)) if chosen else {}
    funds = store.balance - sum(dues.get(unit, 0) for unit in units)
    return points + honours + (funds if armoury.settings.armoury else 0)


def _price_of_honours(season: Season, member: int, unit: str) -> int:
    """What the crew's earned honours would cost to buy. Bought ones are already in the unit's points."""
    barracks = season.barracks
    veteran = None if barracks.rules.story_only else barracks.find(member, unit)
    if veteran is None or veteran.career.crew.bought or not veteran.career.crew.honours:
        return 0
    return len(veteran.career.crew.honours) * honour_price(barracks.berth(veteran))
